"""Runs an event, one short step at a time: starts it, settles its tables and opens new ones.

A step reads all that it needs from the database, and writes in one transaction under the event's
lock. A step that is lost, repeated or killed half-way therefore neither loses nor repeats a table.
"""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from clubs.events import entries, schedule, tables
from clubs.events.formats import format_of
from clubs.events.formats.base import Format, counts
from clubs.events.locking import locked, wake_director
from clubs.events.models import Entrant, Event, Pairing
from games.models import Match

TABLES_AT_ONCE = 20
"""The most that a step opens, and the most that it settles. On SQLite, moves wait for a step."""
LOOK_AGAIN = timedelta(seconds=1)
LATE_START = timedelta(hours=1)
"""How long past its time an event waits for enough players, before it is called off."""
LONGEST_PAUSE = timedelta(days=1)


def advance(event_id: str) -> None:
    running = format_of(Event.objects.get(pk=event_id))
    running.look_at_tables()
    with locked(event_id) as event:
        running.event, now = event, timezone.now()
        event.due_at = None
        if event.is_open:
            _start_if_due(event, now)
        if event.is_running:
            _step(running, now)
    running.steer_tables()


def has_enough_players(event: Event) -> bool:
    fewest = format_of(event).fewest_players
    players = event.entrants.filter(state=Entrant.State.PLAYING).count()
    return players >= (min(fewest, 1) if event.bots else fewest)


def start(event: Event, now: datetime) -> None:
    event.status = Event.Status.RUNNING
    event.entrants.update(free_since=now)
    # The site's arena keeps to its hour, even if nobody was there to open it.
    format_of(event).begin(event.starts_at or now if event.is_daily else now)
    event.touch()


def finish(event: Event, now: datetime) -> None:
    event.status, event.finished_at = Event.Status.FINISHED, now
    event.paused_at = event.due_at = None
    _store_places(event)
    schedule.repeat(event, now)


def follow(match: Match) -> None:
    """Hears that a match has its verdict, or has been voided."""
    pairing = Pairing.objects.filter(match=match).first()
    if pairing is None:
        return
    with locked(pairing.event_id) as event:
        pairing.refresh_from_db()
        if not pairing.settled:
            wake_director(event)
        elif pairing.counts != counts(match):
            pairing.counts = counts(match)
            pairing.save()
            format_of(event).recount([pairing])
            event.touch()
            if event.is_finished:
                _store_places(event)


def _start_if_due(event: Event, now: datetime) -> None:
    if event.starts_at is None or now < event.starts_at:
        event.due_at = event.starts_at
    elif has_enough_players(event):
        start(event, now)
    elif now < event.starts_at + LATE_START:
        event.due_at = event.starts_at + LATE_START  # Each new entry wakes the director too.
    else:
        event.cut_short = True
        finish(event, now)


def _step(running: Format, now: datetime) -> None:
    event = running.event
    running.follow_tables()
    entries.withdraw_the_sanctioned(event, now)
    settled = _settle_tables(running, now)
    if event.paused_at and now > event.paused_at + LONGEST_PAUSE:
        event.cut_short = True
    is_over = event.cut_short or running.is_over(now)
    if is_over or event.paused_at:
        running.hold()
    else:
        running.seat_players(now)
    opened = _open_tables(running)
    is_in_play = tables.unsettled(event).exists()
    if is_over and not is_in_play:
        finish(event, now)
    elif TABLES_AT_ONCE in (settled, opened):
        wake_director(event)
    elif is_in_play or (not event.paused_at and event.entrants.exists()):
        event.due_at = now + LOOK_AGAIN
    else:
        # Nothing happens until somebody joins or resumes, and that wakes the director.
        event.due_at = event.paused_at + LONGEST_PAUSE if event.paused_at else event.ends_at


def _settle_tables(running: Format, now: datetime) -> int:
    event = running.event
    is_decided = Q(match__ending__gt="") & ~Q(match__verdict=Match.Verdict.PENDING)
    decided = list(tables.with_players(tables.unsettled(event).filter(is_decided))[:TABLES_AT_ONCE])
    for pairing in decided:
        if match := pairing.match:
            pairing.counts = counts(match)
            tables.mark_no_shows(event, pairing, match)
            running.settle(pairing, match, now)
            tables.release(event, pairing, now)
    if decided:
        running.recount(decided)
    return len(decided)


def _open_tables(running: Format) -> int:
    event = running.event
    planned = list(tables.with_players(tables.unsettled(event).filter(match=None))[:TABLES_AT_ONCE])
    for pairing in planned:
        pairing.match = match = running.open_room(pairing)
        pairing.stage = event.stage
        pairing.save()
        tables.call_players(event, pairing, match)
        event.touch()
    return len(planned)


def _store_places(event: Event) -> None:
    finished = format_of(event)
    stands = finished.close()
    ranked = finished.ranked()
    for place, entrant in ranked:
        entrant.place = place
    Entrant.objects.bulk_update([entrant for _, entrant in ranked], ["place", "points"], 100)
    event.void = not stands
    if event.season is None and event.club:
        event.season = event.club.season
    event.touch()
