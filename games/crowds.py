"""Seats people who seek at the same moment with each other, in rooms that open full."""

from collections.abc import Callable

from django.db.models import OuterRef, QuerySet, Subquery

from accounts import friends
from accounts.models import User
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
    ids = [user.pk for user in users]
    with clashes.player_lock(*users):
        held = _an_open_seat_of_each(as_json(ids))
        rooms: dict[int, Match | None] = {user_id: None for user_id, seat in held if seat}
        free = [user for user in users if user.pk not in rooms]
        for party in _parties(free, seats, friends.blockers_of(ids, ids)):
            try:
                room = open_room(party)
            except RefusedError:
                room = None  # An ordinary seek tells the right person why.
            rooms |= {user.pk: room for user in party}
    return rooms


def _parties(users: list[User], size: int, blockers: dict[int, set[int]]) -> list[list[User]]:
    def get_on(one: User, other: User) -> bool:
        return one.pk not in blockers.get(other.pk, ()) and other.pk not in blockers.get(one.pk, ())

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
