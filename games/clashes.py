"""One clocked table at a time, unless the player chooses several.

A player takes a chair at a clocked table only while holding their own lock, and first gives up, or
is refused because of, any other. So two tabs or two processes cannot both succeed.
"""

from contextlib import AbstractContextManager
from functools import partial

from django.db.models import QuerySet

from accounts.models import User
from common.locks import exclusive
from common.refusals import RefusedError
from common.statements import Argument, Statement
from games import store
from games.models import Match, open_seats
from table import hosting, seating
from table.draft import Command, Draft
from table.events import Player
from table.ring import RingTable
from table.state import Table
from table.terms import Reservation


class ClashError(RefusedError):
    """The player is at another clocked table, which only they can decide to leave."""

    def __init__(self, table: Table) -> None:
        title = table.terms.game.title
        where = f"playing a match of {title}" if table.play else f"seated in a {title} room"
        super().__init__("already_playing", f"You are already {where} with a clock.", 409)
        self.match_id = table.terms.id


def player_lock(*users: User) -> AbstractContextManager[None]:
    return exclusive(*(f"player:{user.pk}" for user in users))


def lock_rooms(match_ids: list[str]) -> dict[str, int | None]:
    """Keeps these rooms as they are until the transaction ends, and returns each one's seeker.

    They are locked in order, or two players who swap rooms could deadlock.
    """
    rows = Match.objects.filter(pk__in=match_ids).order_by("pk").select_for_update(no_key=True)
    return dict(rows.values_list("pk", "seeker_id"))


def leave_other_tables(user: User, going_to: list[str]) -> None:
    """Takes the user out of the public rooms where they wait, or raises `ClashError`.

    The caller holds `player_lock`, whose transaction gives the chairs back if it then fails.
    `going_to` has the rooms in which that transaction may seat the user.
    """
    others = [each for each in _open_tables(user.pk) if each.clocked and each.pk not in going_to]
    if others:
        lock_rooms([*going_to, *(match.pk for match in others)])
    for match in others:
        store.act_on(store.table_of(match), partial(_give_way, player=store.player_of(user)))


@Statement
def _open_tables(user_id: Argument) -> QuerySet[Match]:
    theirs = open_seats().filter(user=user_id, kicked=False)
    return Match.objects.filter(pk__in=theirs.values("match"))


def sit_at_one_table(user: User, match_id: str, sit: Command) -> Table:
    """Runs the command that seats the user at a clocked table."""
    with player_lock(user):
        table = store.load(match_id)
        seat = table.chair_of(store.player_of(user))
        has_room = isinstance(table, RingTable) or hosting.open_bot_seats(table)
        is_too_late = table.ending or (table.play and not has_room)
        if (seat is not None and _is_taken_up(table, seat)) or is_too_late:
            return store.act_on(table, sit)
        leave_other_tables(user, going_to=[match_id])
        return store.act_on(table, sit)


def _is_taken_up(table: Table, seat: int) -> bool:
    """A chair that a seek holds counts at once. Any other counts when its player sits down."""
    return table.chairs[seat].seated or table.terms.absence.reservation == Reservation.LAPSES


def _give_way(draft: Draft, player: Player) -> None:
    table = draft.table
    seat = table.chair_of(player)
    if seat is None or table.ending or not _is_taken_up(table, seat):
        return
    is_assigned = table.terms.absence.reservation == Reservation.ASSIGNED
    if table.terms.public and not (table.play or is_assigned):
        seating.stand(draft, seat)
    elif not table.play or seat in table.staying():
        raise ClashError(table)
