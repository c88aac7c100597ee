"""A move after 500 hands of a run, beside a move in a first hand, through a real site.

Usage: python -m benchmarks.long_run
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median

import orjson
from websockets.asyncio.client import ClientConnection

from engine.shapes import Json
from ops.loadtest.client import new_guest, new_room, open_socket
from ops.loadtest.site import throwaway_site

HANDS, SAMPLED_HANDS = 500, 30
TERMS = {"game": "eights", "seats": 2, "rules": {"target": None}, "bots": ["easy"]}


class Run:
    def __init__(self, socket: ClientConnection, state: Json) -> None:
        self.socket, self.state = socket, state

    async def send(self, message: Json) -> None:
        await self.socket.send(orjson.dumps(message), text=True)
        await self.receive()

    async def receive(self) -> None:
        self.state = orjson.loads(await self.socket.recv())

    async def play_a_hand(self) -> list[float]:
        """The seconds from each of the program's moves to the state that shows it."""
        await self.send(
            {"type": "sit", "seed": "1"} if self.state["seat"] is None else {"type": "next"}
        )
        waits = []
        while self.state["status"] == "playing":
            if legal := self.state["legal"]:
                began = time.perf_counter()
                await self.send({"type": "move", "seq": self.state["seq"], "move": legal[0]})
                waits.append(time.perf_counter() - began)
            else:
                await self.receive()
        return waits


@asynccontextmanager
async def at_table(port: int, room: str, token: str) -> AsyncIterator[Run]:
    async with open_socket(port, f"/ws/rooms/{room}", token) as socket:
        yield Run(socket, orjson.loads(await socket.recv()))


async def compare(port: int) -> None:
    token = await new_guest(port)
    long_room = await new_room(port, TERMS, token)
    early, late = [], []
    async with at_table(port, long_room, token) as long_run:
        for _ in range(HANDS):
            await long_run.play_a_hand()
        # Alternate the two, so that both meet the same load on the machine.
        for _ in range(SAMPLED_HANDS):
            late += await long_run.play_a_hand()
            room = await new_room(port, TERMS, token)
            async with at_table(port, room, token) as new_run:
                early += await new_run.play_a_hand()
    first, last = 1000 * median(early), 1000 * median(late)
    print(f"A move takes {first:.2f} ms in hand 1, and {last:.2f} ms after hand {HANDS}.")
    print(f"Ratio: {last / first:.2f}")

    await asyncio.sleep(1)  # Wait for the server to drop the table from memory.
    began = time.perf_counter()
    async with at_table(port, long_room, token) as resumed:
        seconds, moves = time.perf_counter() - began, resumed.state["seq"]
    print(f"Coming back to it replays {moves:,} moves, in {seconds:.2f} s.")


if __name__ == "__main__":
    with throwaway_site(FAIRHAND_BOT_DELAY="0") as site:
        asyncio.run(compare(site.ports[0]))
