"""Seats people who seek at the same moment with each other, in rooms that open full."""

from collections.abc import Callable
from contextlib import suppress

from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import Tie, User
from common.database import among, as_json
from common.refusals import RefusedError
from common.statements import Argument, Statement
from games import clashes
from games.models import Match, open_seats


def seat_together(
    users: list[User], seats: int, open_room: Callable[[list[User]], Match]
) -> dict[int, Match | None]:
    """Fills as many rooms as it can, in order, and returns each seated user's room by their id.

    The room is None for somebody who is at a table already, and so needs the checks of an ordinary
    seek. Those for whom there was no company are left out.
    """
    ids = as_json([user.pk for user in users])
    with clashes.player_lock(*users):
        rooms: dict[int, Match | None] = {pk: None for pk, at in _an_open_seat_of_each(ids) if at}
        free = [user for user in users if user.pk not in rooms]
        for party in _parties(free, seats, set(_blocks_among(ids))):
            rooms |= dict.fromkeys(user.pk for user in party)
            with suppress(RefusedError):  # An ordinary seek tells the right person why.
                rooms |= dict.fromkeys((user.pk for user in party), open_room(party))
    return rooms


def _parties(users: list[User], size: int, blocks: set[tuple[int, int]]) -> list[list[User]]:
    def get_on(one: User, other: User) -> bool:
        return (one.pk, other.pk) not in blocks and (other.pk, one.pk) not in blocks

    parties: list[list[User]] = []
    for user in users:
        for party in parties:
            if len(party) < size and all(get_on(user, other) for other in party):
                party.append(user)
                break
        else:
            parties.append([user])
    return [party for party in parties if len(party) == size]


@Statement
def _an_open_seat_of_each(user_ids: Argument) -> QuerySet[User, tuple[int, int | None]]:
    seat = Subquery(open_seats().filter(user=OuterRef("pk")).values("pk")[:1])
    return User.objects.filter(pk__in=among(user_ids)).values_list("pk", seat)


@Statement
def _blocks_among(user_ids: Argument) -> QuerySet[Tie, tuple[int, int]]:
    blocks = Tie.objects.filter(owner__in=among(user_ids), kind=Tie.Kind.BLOCK)
    return blocks.values_list("owner", "other")
