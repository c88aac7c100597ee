"""Programs that play through an event, by the public API alone."""

import asyncio
import random
import time
from collections import Counter
from contextlib import suppress

from websockets.exceptions import WebSocketException

from engine.shapes import Json
from ops.loadtest.client import back_off, call, new_guest, open_socket
from ops.loadtest.players import ARRIVING_AT_ONCE, Crowd, Played, Player

STACK = 200
ALL_IN_SHARE = 0.15
ONE_HAND = {"game": "eights", "rules": {"target": 1}}
FORMATS: dict[str, Json] = {
    "arena": ONE_HAND | {"minutes": 720},
    "rounds": ONE_HAND | {"seats": 2, "rounds": 30},
    "freeze-out": {"game": "holdem", "rules": {"stack": STACK}, "minutes": 1},
}


class Gambler(Player):
    """Mostly checks or calls, and sometimes goes all-in, so that a freeze-out thins out."""

    def _answer_to(self, state: Json) -> Json | None:
        answer = super()._answer_to(state)
        if answer and answer["type"] == "move":
            legal = state["legal"]
            # Seeded by the position, so that a repeated state gets the same answer.
            is_bold = random.Random(f"{self._seed} {state['seq']}").random() < ALL_IN_SHARE
            raises = sorted((m for m in legal if m.startswith("raise")), key=lambda m: int(m[6:]))
            calm = "check" if "check" in legal else "call"
            answer["move"] = raises[-1] if is_bold and raises else calm
        return answer


class Tournament:
    """One event and its players. They hear of a table on their inbox, and also poll."""

    def __init__(
        self, crowd: Crowd, kind: str, players: int, poll: float, **fields: object
    ) -> None:
        self.crowd, self.kind, self.players, self.poll = crowd, kind, players, poll
        self.fields = {"name": kind, "format": kind, **FORMATS[kind], **fields}
        self.route = self.organiser = ""
        self.started = asyncio.Event()
        self.tables: dict[str, Played] = {}
        self.sat: Counter[str] = Counter()
        """How many players came to each table."""
        self.first_waits: list[float] = []
        """The seconds from the start until each player knew their table."""
        self.waits: list[float] = []
        """The same, from the end of each later table."""
        self._arrivals = asyncio.Semaphore(ARRIVING_AT_ONCE)

    async def play(self) -> None:
        port = self.crowd.port(0)
        self.organiser = await new_guest(port)
        event = await call(port, "/api/v1/events", self.fields, self.organiser)
        self.route = f"/api/v1/events/{event['id']}"
        tokens = await asyncio.gather(*map(self._enter, range(self.players)))
        async with asyncio.TaskGroup() as group:
            for number, token in enumerate(tokens):
                group.create_task(self._take_part(number, token))
            await asyncio.sleep(self.players / 100)  # Their inboxes are connecting.
            self.started.set()
            await call(port, f"{self.route}/start", {}, self.organiser, timeout=120)

    async def end(self) -> None:
        await call(self.crowd.port(0), f"{self.route}/end", {}, self.organiser)

    async def find_harm(self) -> list[str]:
        """Compares the finished event with the tables that its players were sent to."""
        event = await call(self.crowd.port(0), self.route)
        rows, seats = event["standings"], self.sat.total()
        found = {
            "has tables that were not played, or lost one": set(event["matches"]) != set(self.sat)
        }
        if self.kind == "freeze-out":
            found["made or lost chips"] = sum(row["chips"] for row in rows) != STACK * self.players
        else:
            found["did not count each match once"] = sum(row["played"] for row in rows) != seats
        if self.kind == "rounds":
            found["skipped or repeated a round"] = {row["played"] for row in rows} != {
                event["stage"]
            }
        found["took a player for a no-show"] = any(row["state"] == "absent" for row in rows)
        return [f"The {self.kind} event {problem}." for problem, is_so in found.items() if is_so]

    async def _enter(self, number: int) -> str:
        async with self._arrivals:
            token = await new_guest(self.crowd.port(number))
            await call(self.crowd.port(number), f"{self.route}/join", {}, token)
            return token

    async def _take_part(self, number: int, token: str) -> None:
        alerted, last = asyncio.Event(), None
        listening = asyncio.create_task(self._listen(number, token, alerted))
        try:
            await self.started.wait()
            free_since = time.monotonic()
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(alerted.wait(), self.poll * random.uniform(0.5, 1.5))
                alerted.clear()
                answer = await call(self.crowd.port(number), "/api/v1/entries", token=token)
                if not answer["events"]:
                    return
                if (table := answer["events"][0]["table"]) not in (None, last):
                    (self.waits if last else self.first_waits).append(time.monotonic() - free_since)
                    await self._play_at(table, number, token)
                    last, free_since = table, time.monotonic()
        finally:
            listening.cancel()

    async def _play_at(self, table: str, number: int, token: str) -> None:
        is_poker = self.kind == "freeze-out"
        if table not in self.tables:
            self.tables[table] = Played(table)
            if not is_poker:
                self.crowd.matches.append(self.tables[table])
        self.sat[table] += 1
        await (Gambler if is_poker else Player)(
            self.crowd, self.tables[table], token, number
        ).play()

    async def _listen(self, number: int, token: str, alerted: asyncio.Event) -> None:
        while True:
            with suppress(OSError, WebSocketException):
                async with open_socket(self.crowd.port(number), "/ws/inbox", token) as inbox:
                    while True:
                        if '"alert"' in str(await inbox.recv()):
                            alerted.set()
            await back_off()


class CrowdWithEvents(Crowd):
    """Beside the usual tables, a small event of each format runs until the crowd leaves."""

    def __init__(self, ports: list[int], tables: int, pace: float = 0, target: int = 100) -> None:
        super().__init__(ports, tables, pace, target)
        self.events = [
            Tournament(self, "arena", players=3, poll=2),
            Tournament(self, "rounds", players=4, poll=2),
            Tournament(self, "freeze-out", players=5, poll=2, seats=3),
        ]

    async def play(self) -> None:
        async with asyncio.TaskGroup() as group:
            for event in self.events:
                group.create_task(event.play())
            for event in self.events:
                await event.started.wait()
            await super().play()
            for event in self.events:
                await event.end()

    async def find_other_harm(self) -> list[str]:
        return [harm for event in self.events for harm in await event.find_harm()]
