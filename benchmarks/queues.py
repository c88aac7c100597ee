"""How long a verdict takes on an idle site, and behind ten times the long work that it admits.

Usage: python -m benchmarks.queues [--full] [--backlog N] [--rounds N]
"""

import argparse
import asyncio
import os
import resource
import tempfile
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from itertools import islice, product
from pathlib import Path
from statistics import median

import django
import orjson
import psutil
from django.apps import apps

from engine.catalog import GAMES
from engine.record import read_record
from engine.replay import Replay
from ops import services
from ops.loadtest.client import call, open_socket
from ops.loadtest.players import Crowd

MEMORY_CAP = 1 << 30
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


async def new_guest(port: int) -> str:
    return str((await call(port, "/api/v1/guests", {}))["token"])


async def play_rated(port: int) -> str:
    crowd = Crowd([port], tables=1, target=1)
    crowd.is_leaving = True
    await crowd.play()
    return crowd.matches[0].id


async def play_run(port: int) -> str:
    token = await new_guest(port)
    terms = {"game": "eights", "bots": ["easy"], "seed": "a seed"}
    issued = await call(port, "/api/v1/runs", terms, token)
    replay = Replay(read_record(issued["record"]))
    actions = replay.play_bots()
    while not (match := replay.match).hand.is_over():
        move = match.legal(0)[0]
        match.play(0, match.game.parse_move(move))
        actions.append([0, move])
        actions += [] if match.hand.is_over() else replay.play_bots()
    run = {"token": issued["token"], "actions": actions, "score": match.scores[0]}
    return str((await call(port, "/api/v1/runs/submit", run, token))["id"])


async def play_experts(port: int) -> str:
    token = await new_guest(port)
    terms = {"game": "eights", "seats": 4, "bots": ["expert"] * 3, "rules": {"target": 1}}
    room = str((await call(port, "/api/v1/rooms", terms, token))["id"])
    async with open_socket(port, f"/ws/rooms/{room}", token) as socket:
        await socket.send('{"type": "sit", "seed": "a seed"}')
        while (state := orjson.loads(await socket.recv())).get("status") != "finished":
            if state.get("legal"):
                move = {"type": "move", "seq": state["seq"], "move": state["legal"][0]}
                await socket.send(orjson.dumps(move).decode())
    return room


async def verdict_seconds(port: int, match_id: str) -> float:
    while (await call(port, f"/api/v1/matches/{match_id}"))["verdict"] == "pending":
        await asyncio.sleep(0.1)
    match = await apps.get_model("games.Match").objects.aget(pk=match_id)
    assert match.verdict == "valid", match.fault
    assert match.verified_at
    assert match.finished_at
    return float((match.verified_at - match.finished_at).total_seconds())


def copy_match(match_id: str, copy_id: str, verdict: str) -> None:
    """Playing each one would take longer than verifying it."""
    match = apps.get_model("games.Match").objects.get(pk=match_id)
    seats, log = list(match.seats.all()), list(match.log.all())
    match.pk, match.verdict, match.finished_at = copy_id, verdict, LONG_AGO
    match.save(force_insert=True)
    for seat in seats:
        seat.pk, seat.match_id = None, copy_id
    for entry in log:
        entry.match_id = copy_id
    apps.get_model("games.Seat").objects.bulk_create(seats)
    apps.get_model("games.LogEntry").objects.bulk_create(log)


def pile_up(against_experts: str, count: int) -> list[int]:
    """Stores the work directly, since the site would refuse so much. Returns the comparisons."""
    with django.db.transaction.atomic():
        for number in range(count):
            copy_match(against_experts, f"expert{number}", "pending")
            copy_match(against_experts, f"review{number}", "valid")
            reviews = apps.get_model("analysis.Review").objects
            reviews.create(match_id=f"review{number}", asked_at=LONG_AGO)
    choices = (
        {"game": game.name, "bot": bot.label, "rival": rival.label, "seats": seats}
        for game in GAMES.values()
        for bot, rival in product(game.bots.values(), repeat=2)
        for seats in range(game.min_seats, game.max_seats + 1)
        if not (bot.searches or rival.searches)
    )
    comparisons = apps.get_model("analysis.Comparison").objects
    return [comparisons.create(**each, asked_at=LONG_AGO).pk for each in islice(choices, count)]


async def time_verdicts(port: int, label: str, rounds: int) -> None:
    for name, play in (("rated", play_rated), ("run", play_run)):
        times = [await verdict_seconds(port, await play(port)) for _ in range(rounds)]
        print(f"{label}, {name}: median {median(times):.2f} s, worst {max(times):.2f} s")


async def measure(port: int, backlog: int, rounds: int) -> None:
    against_experts = await play_experts(port)
    print(f"One verdict against experts: {await verdict_seconds(port, against_experts):.1f} s")
    for play in (play_rated, play_run):  # Each worker's first task also warms it up.
        await verdict_seconds(port, await play(port))
    await time_verdicts(port, "idle", rounds)
    for number, comparison in enumerate(await asyncio.to_thread(pile_up, against_experts, backlog)):
        # Whoever looks at a job sends its task.
        with suppress(orjson.JSONDecodeError):
            await call(port, f"/lab/comparisons/{comparison}")
        await call(port, f"/api/v1/matches/review{number}/review", {})
    await asyncio.sleep(5)  # For the sweep to find the matches.
    await time_verdicts(port, "busy", rounds)
    left = [
        await apps.get_model("games.Match").objects.unverified().acount(),
        await apps.get_model("analysis.Review").objects.filter(result__isnull=True).acount(),
        await apps.get_model("analysis.Comparison").objects.filter(result__isnull=True).acount(),
    ]
    print("Still waiting: {} matches against experts, {} reviews, {} comparisons".format(*left))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--backlog", type=int, default=80, help="of each kind; the site admits 8")
    parser.add_argument("--rounds", type=int, default=10)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fairhand-queues-")))
        for name in [n for n in os.environ if n.startswith(("FAIRHAND_", "DATABASE_", "REDIS_"))]:
            del os.environ[name]
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            FAIRHAND_DATA=str(folder),
            FAIRHAND_BOT_DELAY="0",
            FAIRHAND_RATE_LIMITS="off",
        )
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))  # Children inherit it.
        if options.full:
            stack.callback(services.remove_cluster, folder)
            os.environ["DATABASE_URL"] = stack.enter_context(services.postgres(folder))
        port = services.free_port()
        serve = [*services.FAIRHAND, "serve", "--port", str(port), *["--full"] * options.full]
        site = psutil.Process(stack.enter_context(services.running(serve)).pid)
        django.setup()
        asyncio.run(measure(port, options.backlog, options.rounds))
        sizes = []
        for process in (site, *site.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                sizes.append(process.memory_info().rss >> 20)
        print(f"Largest process: {max(sizes)} MiB")


if __name__ == "__main__":
    main()
