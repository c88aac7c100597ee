"""A table cached in a process that has sockets on it."""

import asyncio
import time
from collections import defaultdict
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from common.background import SENDS_AT_ONCE
from common.database import DatabaseThreads
from common.refusals import REFUSALS, RefusedError
from engine.thinking import Question
from games import store
from games.heartbeats import Heartbeat
from games.live.frames import Roles, Viewer, texts
from games.live.timer import Timer
from games.live.writer import Writer
from games.searches import Answer, search_pool
from table import deadlines, playing, seating
from table.draft import Command, Draft, Wait
from table.events import Entry, Player
from table.state import Status, Table

Searches = dict[object, asyncio.Future[Answer]]
"""The searches that a room has asked for since its last move, by position."""


class Room(store.StoredTable):
    """A table and its viewers in this process. `table` is always a committed state.

    One change runs at a time. This one checks a move, stores it, and sends each viewer their state:

        await room.change(partial(playing.move, player=player, seq=3, text="draw"), seq=3)
    """

    def __init__(
        self, table: Table, writer: Writer, readers: DatabaseThreads, heartbeat: Heartbeat
    ) -> None:
        self._searches: Searches = {}
        super().__init__(table, partial(_answer_so_far, self._searches))
        self.heartbeat = heartbeat
        self.viewers: list[Viewer] = []
        self.turn_to_chat: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """By chat room. Each stores one line at a time, so a crowd fills no shared queue."""
        self._writer = writer
        self._readers = readers
        self._lock = asyncio.Lock()
        self._roles = Roles(table)
        self._timer = Timer(self._run_due)
        self._timer.fire_by(deadlines.due_at(table))

    def close(self) -> None:
        self._timer.stop()

    async def join(self, viewer: Viewer) -> None:
        async with self._lock:
            await self._catch_up()
            seating.check_may_watch(self.table, viewer.player, time.time())
            if player := viewer.player:
                await self.submit(
                    lambda draft: playing.arrive(draft, player, self.heartbeat.process)
                )
            self.viewers.append(viewer)
            await self.show([viewer])

    async def leave(self, viewer: Viewer) -> None:
        if viewer not in self.viewers:
            return
        self.viewers.remove(viewer)
        # Checking takes a look at every viewer, so a crowd of watchers must be able to skip it.
        if self.table.chair_of(viewer.player) is not None:
            await self.change(self.note_presence)

    async def change(self, command: Command, seq: int | None = None) -> bool:
        """Commits what the command adds and shows it to everybody. Says whether it added any.

        For a move, `seq` is that of the state which it answers. If this cache has that state, a
        refusal is final and costs no query. Any other command may answer a state that another
        process showed, so the log is read before it is refused.
        """
        while True:
            async with self._lock:
                try:
                    draft = await self.submit(command)
                except REFUSALS:
                    known = self.table
                    if seq is None or seq > known.seq or known.status != Status.PLAYING:
                        await self._catch_up()
                    if self.table is known:
                        raise
                    continue
            if draft.wait is None:
                return bool(draft.events)
            # The lock is free while it waits, so that people can come, go and move meanwhile.
            await self._wait(draft.wait)

    def can_follow_at_once(self, position: int, last_entries: list[Entry]) -> bool:
        return 0 < position - self.table.position <= len(last_entries) and not self._lock.locked()

    async def follow(self, position: int, last_entries: list[Entry]) -> bool:
        """Applies what another process has committed. If the news lacks some of that, it reads
        the log, and returns True."""
        async with self._lock:
            missing = position - self.table.position
            if 0 < missing <= len(last_entries):
                await self._become(self.table.after(last_entries[-missing:]))
                return False
            if missing > 0:
                await self._catch_up()
            await self.submit(self.note_presence)
            return missing > 0

    async def show(self, viewers: list[Viewer]) -> None:
        to_send = texts(self.table, self._roles, self.heartbeat.up_since(), viewers)
        for count, (viewer, text) in enumerate(to_send, 1):
            await viewer.send_text(text)
            if count % SENDS_AT_ONCE == 0:
                await asyncio.sleep(0)

    async def show_again(self, viewer: Viewer) -> None:
        """Sends the whole state, in its turn among the changes that the viewer is sent."""
        async with self._lock:
            viewer.last_frame = None
            await self.show([viewer])

    def names(self) -> dict[int, str]:
        """The names of the people who sit here or were kicked, by user id."""
        return {person.id: person.name for person in self.table.known_people()}

    async def rename(self, players: dict[int, Player]) -> None:
        """Shows these people under their new names. The log holds only ids, and is unchanged."""
        async with self._lock:
            table = self.table.renamed(players)
            if table.known_people() != self.table.known_people():
                self._roles = Roles(table)
                await self._become(table)

    def misplaced(self, table: Table | None = None) -> list[tuple[Player, bool]]:
        """The players whose presence in the log is out of date, and whether each is here now.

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

    async def _wait(self, wait: Wait) -> None:
        if wait.question is None:
            await asyncio.sleep(wait.seconds)
            return
        position = _position_of(wait.question)
        if position not in self._searches:
            self._searches[position] = asyncio.wrap_future(search_pool.ask(wait.question))
        try:
            # Other commands may wait for the same search, so a closing socket must not cancel it.
            await asyncio.shield(self._searches[position])
        except BrokenProcessPool:
            self._searches.pop(position, None)
            raise RefusedError("busy", "A bot could not think. Try again.", 409) from None

    async def _commit(self, draft: Draft) -> bool:
        return await self._writer.commit(draft)

    async def _catch_up(self) -> None:
        table = await self._readers.run(store.caught_up, self.table)
        if table is not self.table:
            await self._become(table)

    async def _become(self, table: Table) -> None:
        if table.only_moves_since != self.table.only_moves_since:
            self._roles = Roles(table)
        if table.seq != self.table.seq:
            self._searches.clear()
        self.table = table
        self._timer.fire_by(deadlines.due_at(table))
        await self.show(self.viewers.copy())


def _answer_so_far(searches: Searches, question: Question) -> Answer | Wait:
    search = searches.get(_position_of(question))
    if search and search.done() and not search.exception():
        return search.result()
    return Wait(question=question)


def _position_of(question: Question) -> object:
    return question.number, *question.actions, *question.bots
