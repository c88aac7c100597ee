"""Joining an event, and the ways of going from one."""

from datetime import datetime
from functools import partial

from django.db.models import Q
from django.utils import timezone

from accounts import sanctions
from accounts.models import User
from clubs.events.formats import format_of
from clubs.events.locking import locked, wake_director
from clubs.events.models import Entrant, Event
from clubs.membership import access as clubs
from clubs.membership.models import Club
from common.refusals import RefusedError
from games import store
from table import playing, seating
from table.draft import Draft, Wait
from table.events import Player

State = Entrant.State
MOST_ENTRANTS = 1000


def join(user: User, event_id: str) -> None:
    """Enters an event, or comes back to it. Doing so twice changes nothing."""
    with locked(event_id) as event:
        _check_may_join(user, event)
        entrant = event.entrants.filter(user=user).first() or Entrant(event=event, user=user)
        if entrant.state == State.REMOVED:
            raise RefusedError("removed", "The organiser has removed you from this event.", 403)
        if entrant.pk and entrant.state == State.PLAYING:
            return
        now, playing_format = timezone.now(), format_of(event)
        if event.is_running and (event.cut_short or playing_format.is_over(now)):
            raise RefusedError("too_late", "This event is playing its last tables.", 409)
        if entrant.pk is None and event.entrants.count() >= MOST_ENTRANTS:
            raise RefusedError("full", f"An event has at most {MOST_ENTRANTS:,} players.", 409)
        playing_format.admit(entrant, now)
        # An absent player still has a seat in a freeze-out, and comes back by taking it.
        if not (event.is_freeze_out and entrant.state == State.ABSENT):
            entrant.state, entrant.free_since = State.PLAYING, now
        entrant.save()
        event.touch()
        if event.is_running or (event.starts_at and event.starts_at <= now):
            wake_director(event)


def withdraw(user: User, event_id: str, state: str = State.LEFT) -> None:
    """The player keeps their score and gets no new table. One who only leaves may finish their
    match, except in a freeze-out."""
    with locked(event_id) as event:
        entrant = event.entrants.filter(user=user).select_related("pairing").first()
        if entrant is None or event.is_finished or entrant.state == State.REMOVED:
            return
        match_id = entrant.pairing and entrant.pairing.match_id
        _mark_as_gone(event, entrant, state, timezone.now())
        if event.is_running:
            wake_director(event)
    if match_id:
        is_removed = state == State.REMOVED
        go = partial(_go, resigns=is_removed or event.is_freeze_out, unrates=is_removed)
        store.act(match_id, partial(go, player=store.player_of(user)))


def withdraw_the_sanctioned(event: Event, now: datetime) -> None:
    """Moderation has already taken them from their tables."""
    is_sanctioned = Q(user__banned_until__gt=now)
    if not event.casual:
        is_sanctioned |= Q(user__barred_until__gt=now)
    for entrant in event.entrants.filter(is_sanctioned, state__in=(State.PLAYING, State.ABSENT)):
        _mark_as_gone(event, entrant, State.LEFT, now)


def on_parting(club: Club, user: User, **signal: object) -> None:
    """Somebody who leaves a club, or is removed from it, leaves its events too."""
    is_removed = clubs.role_of(user, club.pk) == clubs.Role.REMOVED
    for event_id in _unfinished(user, Q(event__club=club)):
        withdraw(user, event_id, State.REMOVED if is_removed else State.LEFT)


def forget(user: User) -> None:
    """For an account that is being deleted. Nobody else could run its events outside clubs."""
    for event_id in _unfinished(user, Q()):
        withdraw(user, event_id)
    for event_id in user.events_organised.filter(club=None).values_list("pk", flat=True):
        with locked(event_id) as event:
            event.name, event.weekly = f"{event.rule_book.title} {event.format}", False
            if event.is_open:
                event.status, event.cut_short, event.due_at = Event.Status.FINISHED, True, None
                event.finished_at = timezone.now()
            event.touch()


def _unfinished(user: User, which: Q) -> list[str]:
    entered = user.entries.filter(which).exclude(event__status=Event.Status.FINISHED)
    return list(entered.values_list("event", flat=True))


def _check_may_join(user: User, event: Event) -> None:
    if event.is_finished:
        raise RefusedError("too_late", "This event has finished.", 409)
    if event.club_id and clubs.role_of(user, event.club_id) not in clubs.BELONGING:
        raise RefusedError("forbidden", "This event is for the club's members.", 403)
    if event.is_daily:
        sanctions.check_may_seek(user)
    elif not event.casual:
        sanctions.check_may_play_rated(user)


def _mark_as_gone(event: Event, entrant: Entrant, state: str, now: datetime) -> None:
    event.touch()
    if event.is_open and state == State.LEFT:
        entrant.delete()
        return
    entrant.state = state
    if event.is_open:
        entrant.chips = 0  # None of theirs has come into play.
    if event.is_freeze_out and entrant.out_at is None:
        entrant.out_at, entrant.out_with = now.timestamp(), entrant.chips
    entrant.save()


def _go(draft: Draft, player: Player, resigns: bool, unrates: bool) -> Wait | None:
    table = draft.table
    if table.play is None:
        seating.leave(draft, player)
    elif resigns and not table.ending and table.seat_of(player) in table.staying():
        if unrates:
            # Otherwise an organiser could gain rating by removing their opponent.
            draft.change_terms({"rated": False})
        return playing.resign(draft, player)
    return None
