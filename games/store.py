"""Tables in the database: reading a log, and committing drafts to it."""

import secrets
import time
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial

from django.conf import settings
from django.db import transaction

from accounts.models import User
from common.refusals import RefusedError
from games import handoff, log, news
from games.follow_ups import follow_up
from games.mirror import mirror, needs_mirror
from games.models import LogEntry, Match
from games.searches import searchers
from table.deadlines import due_at
from table.draft import Command, Draft, drafted
from table.events import Event, Kind, Player
from table.state import Table, Terms, empty_table

MAX_ATTEMPTS = 20


def new_master() -> str:
    return secrets.token_hex(32)


def player_of(user: User) -> Player:
    return Player(user.pk, user.name, user.label)


def find_match(match_id: str) -> Match:
    match = Match.objects.filter(pk=match_id).first() if match_id.isalnum() else None
    if match is None:
        raise RefusedError("not_found", "There is no such table.", 404)
    return match


def ended_match(match_id: str) -> Match:
    match = find_match(match_id)
    if not match.ending:
        raise RefusedError("not_finished", "The cards stay hidden until the match ends.", 409)
    if not match.has_record:
        raise RefusedError("never_dealt", "This room closed before any cards were dealt.", 409)
    return match


def too_busy() -> RefusedError:
    return RefusedError("busy", "The table is busy. Try again.", 409)


def opening_table(match: Match) -> Table:
    game = match.rule_book
    terms = Terms(
        id=match.pk,
        game=game,
        rules=game.rules(match.rules),
        seats=match.seat_count,
        public=match.public,
        clocked=match.clocked,
        rated=match.rated,
        is_rematch=match.is_rematch,
        is_run=match.is_run,
        clock=settings.MOVE_CLOCK * (0.5 if game.has_time_bank else 1),
        bank=settings.MOVE_CLOCK * 2 if game.has_time_bank and match.clocked else 0,
        opener=match.opener_id,
        opened_at=match.opened_at.timestamp(),
    )
    return empty_table(terms, match.master)


def load(match_id: str) -> Table:
    match = find_match(match_id)
    if match.on_device:
        raise RefusedError("not_found", "That run was played on a device, and has no table.", 404)
    # No further than the row that was read: later events may go with other terms or seeds.
    return opening_table(match).after(read_log(match_id, until=match.position))


def caught_up(table: Table) -> Table:
    """The table with whatever has been committed since. The same object, if nothing has."""
    events = read_log(table.terms.id, start=table.position)
    if any(event.kind in (Kind.RESEED, Kind.TERMS) for event in events):
        return load(table.terms.id)
    return table.after(events) if events else table


def read_log(match_id: str, start: int = 0, until: int | None = None) -> list[Event]:
    entries = LogEntry.objects.filter(match_id=match_id, position__gte=start)
    if until is not None:
        entries = entries.filter(position__lt=until)
    rows = list(entries.values_list("kind", "at", "seat", "text", "user_id"))
    users = User.objects.in_bulk({row[4] for row in rows if row[4] is not None})
    return [
        Event(Kind(kind), at, seat, text, None if user is None else player_of(users[user]))
        for kind, at, seat, text, user in rows
    ]


def act(match_id: str, command: Command, now: float | None = None) -> Table:
    """Runs a command from outside the live path: a page, a route or a task."""
    table = load(match_id)
    for _ in range(MAX_ATTEMPTS):
        draft = drafted(table, command, now or time.time(), searchers.wait_for)
        if not draft.events:
            return table
        if commit([draft]):
            news.announce([draft])
            return draft.table
        table = caught_up(table)
    raise too_busy()


def commit(drafts: Sequence[Draft]) -> list[Draft]:
    """Stores drafts in one transaction, and returns those that were stored.
    The others lost a race: their log had moved on, or their table is earlier in this group."""
    firsts: dict[str, Draft] = {}
    for draft in drafts:
        firsts.setdefault(draft.table.terms.id, draft)
    drafts = list(firsts.values())
    steps = [
        log.Step(d.table.terms.id, d.before.position, d.events, d.table.status, due_at(d.table))
        for d in drafts
    ]
    mirrored = [draft for draft in drafts if needs_mirror(draft)]
    with transaction.atomic() if mirrored else nullcontext():
        advanced = log.advance(steps)
        for draft in mirrored:
            terms = draft.table.terms
            if terms.id in advanced:
                mirror(draft)
                follow_up(draft)
                if draft.table.play and draft.table.ending and not draft.before.ending:
                    transaction.on_commit(partial(handoff.ask_for_verdict, terms.id, terms.is_run))
    return [draft for draft in drafts if draft.table.terms.id in advanced]
