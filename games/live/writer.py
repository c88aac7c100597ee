"""One thread that commits, together, whatever drafts arrived during its last commit."""

import asyncio
import time

from common.database import DatabaseThreads, is_outage
from games import store
from games.heartbeats import Heartbeat
from table.deadlines import due_at
from table.draft import Draft

LARGEST_GROUP = 500
GATHER_SECONDS, LONGEST_GATHER_SECONDS = 0.002, 0.03
"""A commit costs as much as several moves. So a busy process waits for more to share the next one:
this long for each move in the last, up to the limit."""
TICK_SECONDS, TURNS_IN_A_TICK = 0.015, 3
Outcome = bool | Exception


class Writer:
    """Commits the drafts of all this process's rooms, as many at a time as are waiting.

    if await writer.commit(draft):
        ...  # Only now may the new state be shown.
    """

    def __init__(self, heartbeat: Heartbeat) -> None:
        self._waiting: list[tuple[Draft, asyncio.Future[bool]]] = []
        self._has_work = asyncio.Event()
        self._thread = DatabaseThreads("writer")
        self._heartbeat = heartbeat
        self.moves = self.commits = self.failures = 0
        self.commit_seconds = 0.0

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def commit(self, draft: Draft) -> asyncio.Future[bool]:
        """True once the draft is durable; False if its log had moved on."""
        stored: asyncio.Future[bool] = asyncio.Future()
        due_at(draft.table)  # The table keeps it. It costs less now than on the thread's own core.
        self._waiting.append((draft, stored))
        self._has_work.set()
        return stored

    async def run(self) -> None:
        while True:
            await self._has_work.wait()
            count = await self._commit_a_group()
            if GATHER_SECONDS * count >= LONGEST_GATHER_SECONDS:
                await _gather_in_ticks()
            elif count > 1:
                await asyncio.sleep(GATHER_SECONDS * count)

    async def _commit_a_group(self) -> int:
        """Returns its size. The drafts are let go here, or they would be cold when freed."""
        group, self._waiting = self._waiting[:LARGEST_GROUP], self._waiting[LARGEST_GROUP:]
        if not self._waiting:
            self._has_work.clear()
        began = time.monotonic()
        outcomes = await self._commit([draft for draft, _ in group])
        self.commits += 1
        self.commit_seconds += time.monotonic() - began
        self._report(group, outcomes)
        return len(group)

    async def _commit(self, drafts: list[Draft]) -> list[Outcome]:
        try:
            stored = set(await self._thread.run(store.commit, drafts, self._heartbeat.process))
        except Exception as error:
            if is_outage(error):
                self._heartbeat.note_outage()
            if is_outage(error) or len(drafts) == 1:
                return [error] * len(drafts)
            # One bad draft must not fail the other tables' moves.
            return [outcome for draft in drafts for outcome in await self._commit([draft])]
        return [draft in stored for draft in drafts]

    def _report(
        self, group: list[tuple[Draft, asyncio.Future[bool]]], outcomes: list[Outcome]
    ) -> None:
        for (draft, answer), outcome in zip(group, outcomes, strict=True):
            if outcome is True:
                self.moves += draft.table.seq - draft.before.seq
            self.failures += isinstance(outcome, Exception)
            if answer.cancelled():
                continue
            if isinstance(outcome, Exception):
                answer.set_exception(outcome)
            else:
                answer.set_result(outcome)


async def _gather_in_ticks() -> None:
    """Waits for the longest gather. Meanwhile the event loop looks at its sockets once in a tick.

    Woken for each move, it would run each on cold caches. The loop is held up only for the part of
    a tick that had no work in it, so a process that has no time to spare loses none.
    """
    began = time.monotonic()
    until = began + LONGEST_GATHER_SECONDS
    while True:
        for _ in range(TURNS_IN_A_TICK):  # To read a move, to answer it, and to write.
            await asyncio.sleep(0)
        if (now := time.monotonic()) >= until:
            return
        if (spare := min(began + TICK_SECONDS, until) - now) > 0:
            time.sleep(spare)
        began = time.monotonic()
