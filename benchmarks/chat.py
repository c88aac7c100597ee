"""How long a socket takes to open at one table, while every watcher of another says a line.

Usage: python -m benchmarks.chat [--watchers 50 500] [--via socket page] [--memory MB]
"""

import argparse
import asyncio
import multiprocessing
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from multiprocessing.connection import Connection

import orjson
from websockets.asyncio.client import ClientConnection

from benchmarks.support import peak_memory
from ops.loadtest.client import LoadError, call, new_guest, new_room, open_socket
from ops.loadtest.site import Site, throwaway_site

TERMS = {"game": "eights", "seats": 2}
QUIET_SECONDS = 2
LONGEST_TALK_SECONDS = 600


def probe(port: int, room: str, token: str, pipe: Connection) -> None:
    """Opens sockets, and reports how long each took to its first state whenever it is asked.
    It has a process of its own, so that it does not wait for the crowd's clients."""

    async def keep_opening() -> None:
        waits: list[float] = []
        while True:
            began = time.monotonic()
            async with open_socket(port, f"/ws/rooms/{room}", token) as socket:
                if orjson.loads(await socket.recv())["type"] != "state":
                    raise LoadError("The socket at the other table was refused.")
                waits.append(time.monotonic() - began)
            if pipe.poll(0.1):
                pipe.recv()
                pipe.send(waits)
                waits = []

    asyncio.run(keep_opening())


async def join(port: int, room: str, stack: AsyncExitStack) -> tuple[ClientConnection, str]:
    token = await new_guest(port)
    socket = await stack.enter_async_context(open_socket(port, f"/ws/rooms/{room}", token))
    await socket.recv()
    return socket, token


async def hear(socket: ClientConnection, lines: int) -> None:
    for _ in range(lines):
        if (message := orjson.loads(await socket.recv()))["type"] != "chat":
            raise LoadError(f"A watcher was sent {message}.")


async def measure(site: Site, watchers: int, via: str, cap: int) -> str:
    (port,), (web,) = site.ports, site.named("web")
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(watchers))
    hosts = [await new_guest(port) for _ in range(2)]
    room, other_room = [await new_room(port, TERMS, host) for host in hosts]
    async with AsyncExitStack() as stack:
        crowd = [await join(port, room, stack) for _ in range(watchers)]
        pipe, far_end = multiprocessing.Pipe()
        arguments = (port, other_room, hosts[1], far_end)
        prober = multiprocessing.get_context("spawn").Process(target=probe, args=arguments)
        prober.start()
        far_end.close()
        stack.callback(prober.kill)

        def waits() -> list[float]:
            pipe.send("report")
            return list(pipe.recv())

        waits()
        await asyncio.sleep(QUIET_SECONDS)
        quiet, spent_before = statistics.median(waits()), web.cpu_seconds()
        route, line = f"/api/v1/chat/watch:{room}/messages", {"type": "chat", "text": "What a hand"}
        says = [
            call(port, route, line | {"key": "1"}, token, LONGEST_TALK_SECONDS)
            if via == "page"
            else socket.send(orjson.dumps(line), text=True)
            for socket, token in crowd
        ]
        talk = asyncio.gather(*says, *[hear(socket, watchers) for socket, _ in crowd])
        peak = await asyncio.wait_for(peak_memory(web, talk, cap), LONGEST_TALK_SECONDS)
        spent, busy = web.cpu_seconds() - spent_before, waits()

        prober.kill()
        for socket, _ in crowd:
            await socket.send(orjson.dumps(line), text=True)
        began = time.monotonic()
        reading = [asyncio.create_task(hear(socket, watchers)) for socket, _ in crowd]
        await asyncio.to_thread(web.stop)
        stopping = time.monotonic() - began
        await asyncio.gather(*reading, return_exceptions=True)
    return (
        f"| {watchers}, by {via} | {quiet * 1e3:.0f} ms | {statistics.median(busy) * 1e3:.0f} ms "
        f"| {max(busy) * 1e3:.0f} ms | {spent:.1f} s | {peak >> 20} MB | {stopping:.1f} s |"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--watchers", type=int, nargs="+", default=[50, 500])
    parser.add_argument("--via", choices=["socket", "page"], nargs="+", default=["socket", "page"])
    parser.add_argument("--memory", type=int, default=400, help="the web process's cap, in MB")
    options = parser.parse_args()
    print("| Watchers | Opening, when quiet | Median in talk | Slowest | CPU | Memory | SIGTERM |")
    for size in options.watchers:
        for way in options.via:
            with throwaway_site(workers=0) as running:
                print(asyncio.run(measure(running, size, way, options.memory << 20)), flush=True)
