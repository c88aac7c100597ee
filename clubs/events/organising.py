"""What an organiser can do to an event. Sending any of these twice does no harm."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from clubs.events import access, director, entries
from clubs.events.formats.freeze_out import FreezeOut
from clubs.events.locking import locked, wake_director
from clubs.events.models import Entrant, Event
from common.refusals import RefusedError

MOST_ROUNDS = 30


def start(organiser: User, event_id: str) -> None:
    with _organised(organiser, event_id) as event:
        if event.is_open:
            if not director.has_enough_players(event):
                message = "It takes two players to start, or one with bots to fill the seats."
                raise RefusedError("too_few", message, 409)
            director.start(event, timezone.now())
    director.advance(event_id)  # So that the first tables are there when this request is answered.


def pause(organiser: User, event_id: str, on: bool) -> None:
    """Stops the clock and opens no new table. A freeze-out's tables stop after the hand in play."""
    with _organised(organiser, event_id) as event:
        now = timezone.now()
        if not event.is_running:
            raise RefusedError("illegal", "The event has not started.", 409)
        if on:
            event.paused_at = event.paused_at or now
        elif event.paused_at:
            event.ends_at = event.ends_at and event.ends_at + (now - event.paused_at)
            event.paused_at = event.short_since = None


def extend(organiser: User, event_id: str, extra: int) -> None:
    """`extra` is all the minutes, or rounds, that the event is to have beyond its plan."""
    with _organised(organiser, event_id) as event:
        if not event.is_running:
            raise RefusedError("illegal", "The event has not started.", 409)
        if extra <= event.extra:
            return
        if event.ends_at:
            event.ends_at += timedelta(minutes=extra - event.extra)
        elif event.stage > event.all_rounds:
            raise RefusedError("too_late", "The final table has begun.", 409)
        elif event.rounds + extra > MOST_ROUNDS:
            raise RefusedError("malformed", f"An event has at most {MOST_ROUNDS} rounds.")
        event.extra = extra


def fill_with_bots(organiser: User, event_id: str, on: bool) -> None:
    with _organised(organiser, event_id) as event:
        if event.bots == on:
            return
        event.bots = on
        if event.is_freeze_out and event.is_running:
            FreezeOut(event).fill_with_bots()


def remove(organiser: User, event_id: str, user: User) -> None:
    with _organised(organiser, event_id) as event:
        if not event.entrants.filter(user=user).exists():
            raise RefusedError("not_found", f"{user.name} is not in this event.", 404)
    entries.withdraw(user, event_id, Entrant.State.REMOVED)


def end(organiser: User, event_id: str) -> None:
    """Calls off an open event. A running one finishes when its tables in play have."""
    with locked(event_id) as event:
        access.check_organises(organiser, event)
        if event.is_finished:
            return
        event.cut_short = True
        event.touch()
        if event.is_open:
            director.finish(event, timezone.now())
        else:
            wake_director(event)


def stop_repeating(organiser: User, event_id: str) -> None:
    with _organised(organiser, event_id) as event:
        event.weekly = False


@contextmanager
def _organised(organiser: User, event_id: str) -> Iterator[Event]:
    with locked(event_id) as event:
        access.check_organises(organiser, event)
        if event.is_finished:
            raise RefusedError("too_late", "This event has finished.", 409)
        yield event
        event.touch()
        if not event.is_open:
            wake_director(event)
