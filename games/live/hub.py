"""This process's cached rooms, and the background work that keeps them up to date."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from django.db import Error as DatabaseError

from accounts import presence
from accounts.models import User
from common import bus
from common.background import Batcher, forever, spawn
from common.database import DatabaseThreads, among
from engine.shapes import Json
from games import listeners, log, news, store
from games.heartbeats import BEAT_SECONDS, Heartbeat
from games.live.frames import Viewer
from games.live.room import Room
from games.live.writer import Writer
from games.models import Match
from games.searches import search_pool
from table.events import Entry, Player
from table.state import Table

ROOMS_CHECKED_AT_ONCE = 200
NAMES_CHECKED_EVERY_SECONDS = 15


class Hub:
    """The rooms that this process has sockets on. There is one hub in each web process.

    async with hub.visit(match_id, viewer) as room:  # The viewer is now sent every state.
        await room.change(partial(playing.resign, player=viewer.player))
    """

    def __init__(self) -> None:
        self.heartbeat = Heartbeat()
        self.writer = Writer(self.heartbeat)
        self.is_stopping = False
        self._readers = DatabaseThreads("reader", count=2)
        # A heartbeat that was queued behind other queries would be late, and look like an outage.
        self._heartbeat_thread = DatabaseThreads("heartbeat")
        self._rooms: dict[str, Room] = {}
        self._visitors: Counter[str] = Counter()
        self._loading: dict[str, asyncio.Lock] = {}
        self._renamed = Batcher(self._rename)
        self._started = False

    @property
    def open_sockets(self) -> int:
        return sum(list(self._visitors.values()))

    @property
    def rooms_in_memory(self) -> int:
        return len(self._rooms)

    @property
    def is_ready(self) -> bool:
        """Whether new players should be sent here."""
        return self.heartbeat.is_beating() and not self.is_stopping

    def start(self) -> None:
        if not self._started:
            self._started = search_pool.is_needed = True
            for work in (self._listen, presence.check_forever, self.writer.run, self._beat):
                spawn(forever(work))
            spawn(forever(self._check_names))

    @asynccontextmanager
    async def visit(
        self, match_id: str, viewer: Viewer, admit: Callable[[Table], Awaitable[None]] | None = None
    ) -> AsyncIterator[Room]:
        """Shows the viewer every state of the room, unless `admit` raises a refusal first.

        A room leaves memory with its last viewer.
        """
        self._visitors[match_id] += 1
        try:
            room = await self._room(match_id)
            if admit:
                await admit(room.table)
            try:
                await room.join(viewer)
                yield room
            finally:
                # If this cannot be written, the next poll or the sweep writes it.
                with suppress(DatabaseError):
                    await room.leave(viewer)
        finally:
            self._visitors[match_id] -= 1
            if not self._visitors[match_id]:
                del self._visitors[match_id]
                self._loading.pop(match_id, None)
                if emptied := self._rooms.pop(match_id, None):
                    emptied.close()

    async def _room(self, match_id: str) -> Room:
        if match_id not in self._rooms:
            # A crowd that arrives together reads the log once, and leaves a reader for others.
            async with self._loading.setdefault(match_id, asyncio.Lock()):
                if match_id not in self._rooms:
                    table = await self._readers.run(self._load, match_id)
                    self._rooms[match_id] = Room(table, self.writer, self._readers, self.heartbeat)
        return self._rooms[match_id]

    def _load(self, match_id: str) -> Table:
        return store.table_of(self._listen_to(match_id))

    def _listen_to(self, match_id: str) -> Match:
        match = store.find_match(match_id)
        # A room can be watched while nothing can be written. The poll then tries again.
        with suppress(DatabaseError):
            listeners.add(match, self.heartbeat.process)
        return match

    async def _listen(self) -> None:
        with (
            bus.listening(news.TOPIC, self.hear),
            bus.listening(presence.RENAMES, self.hear_of_rename),
        ):
            await bus.listen(self.heartbeat.process)

    def hear_of_rename(self, heard: Json) -> None:
        self._renamed.add(heard["user_id"])

    async def _check_names(self) -> None:
        """Makes up for lost news of renames."""
        while True:
            await asyncio.sleep(NAMES_CHECKED_EVERY_SECONDS)
            await self._rename([each for room in self._rooms.values() for each in room.names()])

    async def _rename(self, user_ids: list[int]) -> None:
        players = await self._readers.run(_players, user_ids) if user_ids else {}
        for room in self._rooms.values():
            if any(players[pk].name != name for pk, name in room.names().items() if pk in players):
                spawn(room.rename(players))

    def hear(self, heard: Json) -> None:
        ahead = [
            (room, *news.read(told))
            for match_id, told in heard.items()
            if (room := self._rooms.get(match_id)) and told[0] > room.table.position
        ]
        if ahead:
            spawn(self._follow(ahead))

    async def _follow(self, ahead: list[tuple[Room, int, list[Entry]]]) -> None:
        for room, position, entries in ahead:
            if room.can_follow_at_once(position, entries):
                await room.follow(position, entries)
            else:
                spawn(room.follow(position, entries))

    async def _beat(self) -> None:
        while True:
            await self._heartbeat_thread.run(lambda: self.heartbeat.beat(time.time()))
            await self._poll()
            await asyncio.sleep(BEAT_SECONDS)

    async def _poll(self) -> None:
        """Makes up for news that was lost, and for comings and goings that could not be written."""
        known = {match_id: room.table.position for match_id, room in self._rooms.items()}
        ahead = await self._heartbeat_thread.run(log.ahead_of, known) if known else {}
        for count, match_id in enumerate(known, 1):
            room, position = self._rooms.get(match_id), ahead.get(match_id, 0)
            if room and (position > room.table.position or room.misplaced()):
                spawn(self._recover(room, position))
            if count % ROOMS_CHECKED_AT_ONCE == 0:
                await asyncio.sleep(0)

    async def _recover(self, room: Room, position: int) -> None:
        if await room.follow(position, []):
            await self._readers.run(self._listen_to, room.table.terms.id)


def _players(user_ids: list[int]) -> dict[int, Player]:
    users = User.objects.filter(pk__in=among(user_ids)).only("name", "kind", "is_program")
    return {user.pk: store.player_of(user) for user in users}


hub = Hub()
