"""An export of 2,000 matches and of ten times as many, beside a table in the same process.

Usage: python -m benchmarks.export [MATCHES]
"""

import asyncio
import http.client
import json
import resource
import subprocess
import sys
import time
from contextlib import closing
from statistics import quantiles

from benchmarks.long_run import TERMS, at_table
from benchmarks.support import copy_match, peak_memory, session_cookie
from ops.loadtest.client import new_guest, new_room
from ops.loadtest.site import HOME, Site, throwaway_site

MB = 2**20
HEADROOM = 200 * MB
"""Memory that the web process may add to its idle size. Threads' stacks take most of it."""
SLOW_READER_SECONDS = 20


def fill(size: int, match_id: str) -> str:
    """Gives a new user that many copies of a finished match, and returns their cookie."""
    from accounts.users import create_guest

    user = create_guest()
    player = f"CASE WHEN bot = '' THEN {user.pk} ELSE user_id END"
    changed = {"code": "''", "invite": "''", "verdict": "'valid'", "user_id": player}
    copy_match(match_id, size, f"u{user.pk}m", **changed)
    return session_cookie(user)


def download(port: int, cookie: str, stall: float = 0) -> bytes:
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", "/account/export", headers={"Cookie": cookie})
        answer = connection.getresponse()
        time.sleep(stall)
        return answer.read()


async def play(port: int, token: str) -> tuple[str, list[float]]:
    """A short match, and the wait for each of its moves."""
    room = await new_room(port, TERMS, token)
    async with at_table(port, room, token) as run:
        waits = [wait for _ in range(5) for wait in await run.play_a_hand()]
        await run.send({"type": "stop"})
    return room, waits


def p99(waits: list[float]) -> float:
    return 1000 * quantiles(waits, n=100)[-1]


async def measure(site: Site, size: int, token: str, model: str) -> None:
    port, (web,) = site.ports[0], site.named("web")
    script = f"from benchmarks.export import fill; print(fill({size}, {model!r}))"
    command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", script]
    made = await asyncio.to_thread(subprocess.check_output, command, env=site.env, cwd=HOME)
    cookie = made.decode().strip()

    cpu, before = web.cpu_seconds(), web.memory()
    job = asyncio.create_task(asyncio.to_thread(download, port, cookie, SLOW_READER_SECONDS))
    peak = await peak_memory(web, job)
    cpu = web.cpu_seconds() - cpu
    if len(json.loads(job.result())["matches"]) != size:
        sys.exit("The export is not whole.")

    alone = [wait for _ in range(3) for wait in (await play(port, token))[1]]
    began, beside = time.perf_counter(), []
    job = asyncio.create_task(asyncio.to_thread(download, port, cookie))
    while not job.done():
        beside += (await play(port, token))[1]
    print(
        f"{size:,} matches, {len(job.result()) / MB:.0f} MB: {cpu:.1f} s of CPU over "
        f"{time.perf_counter() - began:.0f} s, and {(peak - before) / MB:.0f} MB more memory. "
        f"A move's p99 is {p99(alone):.1f} ms alone and {p99(beside):.1f} ms beside it: "
        f"{p99(beside) / p99(alone):.1f} times."
    )


async def compare(site: Site, size: int) -> None:
    token = await new_guest(site.ports[0])
    model, _ = await play(site.ports[0], token)
    process = site.named("web")[0].processes()[0]
    cap = process.memory_info().data + HEADROOM
    resource.prlimit(process.pid, resource.RLIMIT_DATA, (cap, cap))
    for each in (size, 10 * size):
        await measure(site, each, token, model)


if __name__ == "__main__":
    with throwaway_site(FAIRHAND_BOT_DELAY="0") as running:
        asyncio.run(compare(running, int(sys.argv[1]) if sys.argv[1:] else 2000))
