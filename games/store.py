"""Tables in the database: reading their logs, and running commands on them."""

import secrets
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import partial

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import User, label_of
from common.refusals import RefusedError
from common.statements import Argument, Row, Statement
from games import facts, handoff, log, news
from games.follow_ups import follow_up
from games.mirror import mirror, needs_mirror
from games.models import LogEntry, Match, matches_with_id
from games.searches import search_pool
from table.deadlines import due_at
from table.draft import Command, Draft, Search, drafted
from table.events import Entry, Event, Player
from table.ring import empty_ring
from table.sealed import empty_sealed_table
from table.state import Table, empty_table
from table.terms import Source

MAX_ATTEMPTS = 20


def new_master() -> str:
    return secrets.token_hex(32)


def player_of(user: User) -> Player:
    return Player(user.pk, user.name, user.label)


def find_match(match_id: str) -> Match:
    match = matches_with_id.first(match_id) if match_id.isalnum() else None
    if match is None:
        raise RefusedError("not_found", "There is no such table.", 404)
    return match


def ended_match(match_id: str) -> Match:
    """The match, if its record and cards may be shown. Every route that shows them starts here."""
    match = find_match(match_id)
    if not match.ending:
        raise RefusedError("not_finished", "The cards stay hidden until the match ends.", 409)
    if not match.has_record:
        raise RefusedError("never_dealt", "This room closed before any cards were dealt.", 409)
    match.reveal.check(time.time())
    return match


def opening_table(match: Match) -> Table:
    if match.reveal.sealed:
        return empty_sealed_table(match.terms())
    return (empty_ring if match.is_ring else empty_table)(match.terms(), match.master)


def load(match_id: str) -> Table:
    return table_of(find_match(match_id))


def table_of(match: Match) -> Table:
    if match.on_device:
        raise RefusedError("not_found", "That run was played on a device, and has no table.", 404)
    return caught_up(opening_table(match))


def caught_up(table: Table) -> Table:
    """The table with whatever has been committed since. The same object, if nothing has."""
    entries = _entries(_log_from(table.terms.id, table.position))[table.terms.id]
    return table.after(entries) if entries else table


def read_log(match_id: str) -> list[Event]:
    """Raises KeyError or ValueError if an entry is damaged."""
    return [entry.event() for entry in _entries(_log_from(match_id, 0))[match_id]]


def read_entries(stored: QuerySet[LogEntry]) -> defaultdict[str, list[Entry]]:
    """The entries of each match, in order."""
    return _entries(_with_names(stored))


def _with_names(stored: QuerySet[LogEntry]) -> QuerySet[LogEntry, Row]:
    user = User.objects.filter(pk=OuterRef("user_id"))
    about = [Subquery(user.values(name)) for name in ("name", "kind", "is_program")]
    columns = "match_id", "kind", "at", "seat", "text", "user_id"
    return stored.order_by("match_id", "position").values_list(*columns, *about)


@Statement
def _log_from(match_id: Argument, position: Argument) -> QuerySet[LogEntry, Row]:
    return _with_names(LogEntry.objects.filter(match=match_id, position__gte=position))


def _entries(rows: Iterable[Row]) -> defaultdict[str, list[Entry]]:
    logs = defaultdict(list)
    for match_id, kind, at, seat, text, user_id, name, account, is_program in rows:
        if user_id is not None and name is None:
            raise KeyError(user_id)
        player = name and Player(user_id, name, label_of(account, is_program))
        logs[match_id].append(Entry(kind, at, seat, text, player))
    return logs


class StoredTable:
    """A table as it was last read. `submit` is the one way in which a command changes it.

    The steps that wait for the database or a bot simply block here, which suits a page or a task
    (see `act`). games.live.room replaces them, so that they do not hold up the event loop.
    """

    def __init__(self, table: Table, search: Search = search_pool.wait_for) -> None:
        self.table = table
        self._search = search

    async def submit(self, command: Command, now: float | None = None) -> Draft:
        """Runs the command and stores its events. If another process has added to the log first,
        it reads those events and runs the command again."""
        for _ in range(MAX_ATTEMPTS):
            draft = drafted(self.table, command, now or time.time(), self._search, new_master)
            if not draft.events:
                return draft
            if await self._commit(draft):
                await self._become(draft.table)
                return draft
            await self._catch_up()
        raise RefusedError("busy", "The table is busy. Try again.", 409)

    async def _commit(self, draft: Draft) -> bool:
        return bool(commit([draft]))

    async def _catch_up(self) -> None:
        self.table = caught_up(self.table)

    async def _become(self, table: Table) -> None:
        self.table = table


def act(match_id: str, command: Command, now: float | None = None) -> Table:
    """Runs a command for a page, a route or a task."""
    return act_on(load(match_id), command, now)


def act_on(table: Table, command: Command, now: float | None = None) -> Table:
    try:
        # A plain StoredTable never suspends, so one step runs it to the end with no event loop.
        StoredTable(table).submit(command, now).send(None)
    except StopIteration as finished:
        draft: Draft = finished.value
    if draft.wait:
        raise RefusedError("too_soon", "They still have a moment to make the call.", 409)
    return draft.table


def commit(drafts: Sequence[Draft], process: str = "") -> list[Draft]:
    """Stores drafts in one transaction, and returns those that were stored.
    The others lost a race: their log had moved on, or their table is earlier in this group.
    Every process that has one of the rooms open is told, except the committing `process`."""
    firsts: dict[str, Draft] = {}
    for draft in drafts:
        firsts.setdefault(draft.table.terms.id, draft)
    steps = [
        log.Step(match_id, d.before.position, d.entries, d.table.status, due_at(d.table))
        for match_id, d in firsts.items()
    ]
    mirrored = list(filter(needs_mirror, firsts.values()))
    with transaction.atomic(savepoint=False) if mirrored else nullcontext():
        advanced = log.advance(steps)
        for draft in mirrored:
            if draft.table.terms.id in advanced:
                mirror(draft)
                follow_up(draft)
                if draft.table.ending and not draft.before.ending:
                    _report_finish(draft.table)
    stored = [draft for match_id, draft in firsts.items() if match_id in advanced]
    news.announce(stored, advanced, besides=process)
    return stored


def _report_finish(table: Table) -> None:
    terms = table.terms
    facts.publish(facts.Fact.FINISHED, terms.id, terms.source)
    if table.play or terms.source == Source.DEVICE:
        transaction.on_commit(partial(handoff.ask_for_verdict, terms.id, terms.is_run))
