"""Taking a person away from their open tables, for a sanction or because their account is going."""

from functools import partial

from accounts.models import User
from games import store
from games.models import Match
from table import playing, ring_commands, seating
from table.draft import Draft, Wait
from table.events import Player
from table.ring import RingTable


def end_rated_play(user: User) -> None:
    """They lose any seat at an undealt rated table, and a match in play stops being rated."""
    for match in Match.objects.open().seating(user).filter(rated=True):
        store.act(match.pk, partial(_unrate, player=store.player_of(user)))


def leave_every_table(user: User) -> None:
    for match in Match.objects.open().seating(user):
        store.act(match.pk, partial(_leave, player=store.player_of(user)))


def _unrate(draft: Draft, player: Player) -> None:
    if draft.table.play is None:
        seating.leave(draft, player)
    elif not draft.table.ending:
        draft.change_terms({"rated": False})


def _leave(draft: Draft, player: Player) -> Wait | None:
    table = draft.table
    seat = table.seat_of(player)
    if isinstance(table, RingTable):
        ring_commands.leave(draft, player)
    elif table.play is None:
        seating.leave(draft, player)
    elif seat in table.staying() and not table.ending:
        return playing.resign(draft, player)
    return None
