"""Find an opponent. A seek is a public room with a free chair."""

import time
from functools import partial

from django.conf import settings

from accounts import friends, sanctions
from accounts.models import User
from engine.game import Game
from games import clashes, heartbeats, rooms, store
from games.models import Match, MatchQuerySet
from table import seating
from table.chairs import Chair
from table.draft import Draft
from table.events import Player, SeatHeld
from table.state import Table
from table.terms import LOBBY, Source

ARRIVAL_SECONDS = 20
"""How long a seeker who has yet to sit still counts as being there."""


def open_seeks() -> MatchQuerySet:
    """Public rooms that have not been dealt, oldest first."""
    undealt = Match.objects.open().filter(public=True, source=Source.LOBBY.value, dealt_at=None)
    return undealt.order_by("opened_at")


def seek(user: User, game: Game, *, several_tables: bool = False, wanted: str = "") -> Match:
    """Holds a chair for the user in the oldest room whose player is there, or in a new one.

    Seeking again keeps one's place, unless an older seeker has come back in the meantime.
    `wanted` is the id of a room to try before the oldest.
    """
    sanctions.check_may_seek(user)
    with clashes.player_lock(user):
        own = open_seeks().filter(game=game.name).seating(user).first()
        if own or several_tables:
            return _hold_a_chair(user, game, wanted, own)
        with clashes.other_tables_left(user, game.name):
            return _hold_a_chair(user, game, wanted, None)


def _hold_a_chair(user: User, game: Game, wanted: str, own: Match | None) -> Match:
    player, blocked = store.player_of(user), friends.blocked_with(user)
    with clashes.seek_lock(game.name):
        alone = open_seeks().filter(game=game.name).with_one_chair_taken()
        candidates = sorted(alone.exclude(seats__user__in=blocked), key=lambda m: m.pk != wanted)
        if own and store.load(own.pk).free_chair() is None:
            return own
        living = set(heartbeats.living(time.time()))
        for match in candidates:
            table = store.act(match.pk, partial(_join, player=player, living=living))
            if table.chair_of(player) is None or table.ending:
                continue
            if own and own != match:
                store.act(own.pk, partial(seating.leave, player=player))
            return match
        rules = game.one_hand_rules() if settings.DEMO else game.rules({})
        return rooms.open_room(rooms.Plan(game, rules, [Chair(player), Chair()], LOBBY), user)


def _join(draft: Draft, player: Player, living: set[str]) -> None:
    table = draft.table
    own, free = table.chair_of(player), table.free_chair()
    if table.ending or free is None:
        return
    if own is None and _somebody_is_there(table, draft.now, living):
        draft.add(SeatHeld(free, player))
    elif own is not None and not table.chairs[own].seated:
        draft.add(SeatHeld(own, player))


def _somebody_is_there(table: Table, now: float, living: set[str]) -> bool:
    return any(
        chair.process in living if chair.seated else now - chair.away_since < ARRIVAL_SECONDS
        for chair in table.chairs
        if chair.is_person
    )
