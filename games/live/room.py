"""A table cached in a process that has sockets on it."""

import asyncio
import time
from collections import defaultdict
from dataclasses import replace
from typing import Protocol

from common.background import SENDS_AT_ONCE
from common.database import DatabaseThreads
from common.refusals import REFUSALS
from engine.shapes import Json
from games import store
from games.heartbeats import Heartbeat
from games.live.thinker import Thinker, UnansweredError
from games.live.timer import Timer
from games.live.writer import Writer
from table import deadlines, playing
from table.draft import Command, Draft, drafted
from table.events import Event, Player
from table.messages import table_state, turn_state, viewer_state
from table.state import Table


class Viewer(Protocol):
    player: Player | None

    async def show(self, message: Json) -> None: ...


class Room:
    """`table` is always a committed state. One change runs at a time."""

    def __init__(
        self, table: Table, writer: Writer, readers: DatabaseThreads, heartbeat: Heartbeat
    ) -> None:
        self.table = table
        self.heartbeat = heartbeat
        self.viewers: list[Viewer] = []
        self.turn_to_chat: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """By chat room. Each stores one line at a time, so a crowd fills no shared queue."""
        self._writer = writer
        self._readers = readers
        self._lock = asyncio.Lock()
        self._thinker = Thinker()
        self._table_state = table_state(table)
        self._timer = Timer(self._run_due)
        self._timer.fire_by(deadlines.due_at(table))

    def close(self) -> None:
        self._timer.stop()

    async def join(self, viewer: Viewer) -> None:
        async with self._lock:
            await self._catch_up()
            if player := viewer.player:
                await self._change(
                    lambda draft: playing.arrive(draft, player, self.heartbeat.process)
                )
            self.viewers.append(viewer)
            await self.show([viewer])

    async def leave(self, viewer: Viewer) -> None:
        if viewer in self.viewers:
            self.viewers.remove(viewer)
            await self.change(self.note_presence)

    async def change(self, command: Command, seq: int = 0) -> bool:
        """Commits what the command adds and shows it to everybody. Says whether it added any."""
        while True:
            try:
                async with self._lock:
                    return await self._change(command)
            except playing.TooSoonError as early:
                # It is kept until the head start ends, so that ping decides nothing.
                await asyncio.sleep(early.seconds)
            except UnansweredError as unanswered:
                # Without the lock, so that people can come, go and get in first meanwhile.
                await asyncio.wait([unanswered.search])

    def can_follow_at_once(self, position: int, last_events: list[Event]) -> bool:
        return 0 < position - self.table.position <= len(last_events) and not self._lock.locked()

    async def follow(self, position: int, last_events: list[Event]) -> None:
        """Goes to where somebody else has taken the log. It reads only what it was not told."""
        async with self._lock:
            missing = position - self.table.position
            if 0 < missing <= len(last_events):
                await self._become(self.table.after(last_events[-missing:]))
                return
            if missing > 0:
                await self._catch_up()
            await self._change(self.note_presence)

    async def show(self, viewers: list[Viewer]) -> None:
        table = self.table
        public = self._table_state | turn_state(table, time.time(), self.heartbeat.up_since())
        for count, viewer in enumerate(viewers, 1):
            await viewer.show(public | viewer_state(table, viewer.player))
            if count % SENDS_AT_ONCE == 0:
                await asyncio.sleep(0)

    def names(self) -> dict[int, str]:
        """Of the people who sit here or were kicked, by id."""
        people = (c.player if c.is_person else c.kicked for c in self.table.chairs)
        return {person.id: person.name for person in people if person}

    async def relabel(self, players: dict[int, Player]) -> None:
        """Shows these people under their new names. The log holds only ids, and is unchanged."""

        def now(player: Player | None) -> Player | None:
            return player and players.get(player.id, player)

        async with self._lock:
            table = self.table.copy()
            table.chairs = tuple(
                replace(c, player=now(c.player), kicked=now(c.kicked)) for c in table.chairs
            )
            if table.chairs != self.table.chairs:
                self._table_state = table_state(table)
                await self._become(table)

    def misplaced(self, table: Table | None = None) -> list[tuple[Player, bool]]:
        """The players of whom the log and this process's sockets disagree, and if each is here.

        A player who is marked away by a process where they closed one tab is marked back by the
        process that has their other one.
        """
        table = table or self.table
        here = {viewer.player.id for viewer in self.viewers if viewer.player}
        return [
            (chair.player, is_here)
            for chair in table.chairs
            if chair.player and chair.seated and not table.ending
            if chair.process
            == ("" if (is_here := chair.player.id in here) else self.heartbeat.process)
        ]

    def note_presence(self, draft: Draft) -> None:
        for player, is_here in self.misplaced(draft.table):
            if is_here:
                playing.arrive(draft, player, self.heartbeat.process)
            else:
                playing.depart(draft, self.heartbeat.process, player)

    async def _run_due(self) -> None:
        await self.change(lambda draft: deadlines.run_due(draft, self.heartbeat.up_since()))
        deadline = deadlines.Schedule(self.table, self.heartbeat.up_since()).next_deadline()
        self._timer.fire_by(deadline and deadline.at)

    async def _change(self, command: Command) -> bool:
        for _ in range(store.MAX_ATTEMPTS):
            try:
                draft = drafted(self.table, command, time.time(), self._thinker.recall)
            except REFUSALS:
                # It may be this cache, and not the player, that is behind.
                if await self._catch_up():
                    continue
                raise
            if not draft.events:
                return False
            if await self._writer.commit(draft):
                await self._become(draft.table)
                return True
            await self._catch_up()
        raise store.too_busy()

    async def _catch_up(self) -> bool:
        table = await self._readers.run(store.caught_up, self.table)
        if table is self.table:
            return False
        await self._become(table)
        return True

    async def _become(self, table: Table) -> None:
        if table.only_moves_since != self.table.only_moves_since:
            self._table_state = table_state(table)
        if table.seq != self.table.seq:
            self._thinker.forget()
        self.table = table
        self._timer.fire_by(deadlines.due_at(table))
        await self.show(self.viewers.copy())
