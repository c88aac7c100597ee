"""Programs that play at boardgame.io as `ops.loadtest.players` do at Fairhand.

They speak its Socket.IO protocol directly, since its own client would take the second core.
"""

import asyncio
import time

import orjson

from engine.shapes import Json
from ops.loadtest.client import call, open_socket

EVENT = b"42/eights,"


class PeerCrowd:
    def __init__(self, port: int, tables: int) -> None:
        self.port, self.tables = port, tables
        self.moves = self.matches = 0
        self.latencies: list[float] = []
        self.seated, self.unpaused = asyncio.Event(), asyncio.Event()
        self.unpaused.set()

    async def play(self) -> None:
        async with asyncio.TaskGroup() as group:
            for _ in range(self.tables):
                group.create_task(self._play_matches())

    async def _play_matches(self) -> None:
        while True:
            match = (await call(self.port, "/games/eights/create", {"numPlayers": 2}))["matchID"]
            sent_at: dict[tuple[int, int], float] = {}
            await asyncio.gather(*(self._play_seat(match, seat, sent_at) for seat in (0, 1)))
            self.matches += 1

    async def _play_seat(
        self, match: str, seat: int, sent_at: dict[tuple[int, int], float]
    ) -> None:
        player = str(seat)
        sitting = {"playerID": player, "playerName": player}
        joined = await call(self.port, f"/games/eights/{match}/join", sitting)
        secret = joined["playerCredentials"]
        sender = {"playerID": player, "credentials": secret}
        path = "/socket.io/?EIO=4&transport=websocket"
        async with open_socket(self.port, path) as socket, asyncio.TaskGroup() as moving:

            async def emit(*event: object) -> None:
                await socket.send(EVENT + orjson.dumps(event), text=True)

            async def move(number: int, view: Json) -> None:
                await self.unpaused.wait()
                sent_at[seat, number + 1] = time.perf_counter()
                action = {"type": "MAKE_MOVE", "payload": _first_legal(view) | sender}
                await emit("update", action, number, match, player)

            answered = -1
            while True:
                frame = await socket.recv(decode=False)
                if frame.startswith(b"0"):
                    await socket.send("40/eights,")
                elif frame.startswith(b"40"):
                    await emit("sync", match, player, secret, 2)
                elif frame == b"2":
                    await socket.send("3")
                elif state := _state_in(frame):
                    number = state["_stateID"]
                    self.seated.set()
                    self._count(sent_at.pop((1 - seat, number), None))
                    if "gameover" in state["ctx"]:
                        return
                    if state["ctx"]["currentPlayer"] == player and number > answered:
                        answered = number
                        # In a task, since the server's pings need answers during a pause.
                        moving.create_task(move(number, state["G"]))

    def _count(self, sent_at: float | None) -> None:
        if sent_at:
            self.moves += 1
            self.latencies.append(time.perf_counter() - sent_at)


def _state_in(frame: bytes) -> Json | None:
    name, _, detail, *_ = orjson.loads(frame.removeprefix(EVENT))
    return detail if name == "update" else detail["state"] if name == "sync" else None


def _first_legal(view: Json) -> Json:
    """The first legal move, in the order in which Fairhand lists moves."""
    for card in sorted(view["hand"], key=lambda card: ("23456789TJQKA".index(card[0]), card[1])):
        if card[0] in ("8", view["top"][0]) or card[1] == view["suit"]:
            return {"type": "play", "args": [card, "c"]}
    return {"type": "draw" if view["canDraw"] else "pass", "args": []}
