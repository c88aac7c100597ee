"""Find opponents. A seek is a public room with a free chair.

No lock covers a game's seeks. Two people who take the same chair at once are settled by the room's
log, like any other race. Two who each open a room at once both look again when theirs is committed,
so at least one of them finds the other, and moves over.

A process answers one game's seeks in turn. When they come faster than that, those in the line are
seated with each other, which takes a quarter of the queries.
"""

import time
from dataclasses import dataclass, replace
from functools import cache, partial

from django.conf import settings
from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import friends, sanctions
from accounts.models import Tie, User
from chat import writing
from common.database import among
from common.statements import Argument, Statement
from engine.game import Game
from engine.shapes import as_whole_between
from games import clashes, crowds, heartbeats, partners, rooms, store
from games.line import Line
from games.models import LogEntry, Match, MatchQuerySet, Seat, open_seats
from table import seating
from table.chairs import Chair
from table.draft import Draft
from table.events import Player, SeatHeld, SeatKept
from table.state import Table
from table.terms import LOBBY, Source

ARRIVAL_SECONDS = 20
"""How long a seeker who has yet to sit still counts as being there."""
IS_A_SEEK = Q(public=True, source=Source.LOBBY.value, dealt_at=None)
FEW_ROOMS = 2
"""Seekers fill rooms at once, so more waiting than this suggests that some are deserted."""


def open_seeks() -> MatchQuerySet:
    """Public rooms that have not been dealt, oldest first."""
    return Match.objects.open().filter(IS_A_SEEK).order_by("opened_at")


@dataclass(frozen=True)
class Wish:
    """What a seeker asks for. Only those who want the same kind of table meet."""

    user: User
    game: Game
    seats: int
    sealed: bool
    partner: User | None

    def fits(self, match: Match) -> bool:
        return match.seat_count == self.seats and match.reveal.sealed == self.sealed


@dataclass(eq=False)
class Ticket:
    """A seek that is waiting for its turn."""

    wish: Wish
    takes_any_room: bool
    match: Match | None = None


def seek(
    user: User,
    game: Game,
    *,
    several_tables: bool = False,
    wanted: str = "",
    sealed: bool = False,
    seats: int | None = None,
    partner: User | None = None,
) -> Match:
    """Holds a chair for the user in the oldest room whose players are there, or in a new one.

    Seeking again keeps one's place, unless somebody is now waiting in another room.
    `wanted` is the id of a room to try before the oldest. A `partner` is invited, and the chair
    across the table is kept for them.
    """
    sanctions.check_may_seek(user)
    count = game.min_seats if seats is None else seats
    as_whole_between(count, "The number of seats", game.min_seats, game.max_seats)
    wish = Wish(user, game, count, sealed, partner)
    if partner:
        partners.check_may_pair(user, partner, game)
    # Another thread can see neither what a caller's transaction has written, nor its locks.
    ticket = Ticket(wish, takes_any_room=not (partner or wanted or connection.in_atomic_block))
    line = _line_for(game.name)
    with line.turn(ticket):
        if ticket.takes_any_room and not ticket.match:
            _seat_the_line(line, ticket)
        match = ticket.match or _seek(wish, several_tables, wanted)
    if partner and not match.seats.filter(user=partner).exists():
        text = f"Be my partner at {game.title}. Your seat is kept for two minutes."
        writing.invite(user, partner, text, link=match.get_absolute_url())
    return match


def invited_by(user: User, match: Match) -> int | None:
    """The id of the partner for whom the chair across from the user's is still kept."""
    if not match.rule_book.teams:
        return None
    table = store.table_of(match)
    seat = table.chair_of(store.player_of(user))
    kept_for = None if seat is None else table.chairs[table.terms.game.partners(seat)[0]].kept_for
    return kept_for.id if kept_for else None


@cache
def _line_for(game: str) -> Line[Ticket]:
    """One process's threads gain nothing by racing each other for the same chair."""
    return Line()


def _seat_the_line(line: Line[Ticket], first: Ticket) -> None:
    wish = first.wish
    alike: dict[int, Ticket] = {}
    for ticket in line.front():
        if ticket.takes_any_room and replace(ticket.wish, user=wish.user) == wish:
            alike.setdefault(ticket.wish.user.pk, ticket)
    if len(alike) < wish.seats or _is_anybody_waiting(wish):
        return
    users = [ticket.wish.user for ticket in alike.values()]
    seated = crowds.seat_together(users, wish.seats, partial(_open_a_room, wish))
    for user_id, match in seated.items():
        ticket = alike[user_id]
        ticket.match, ticket.takes_any_room = match, False
        if match and ticket is not first:
            line.send_away(ticket)


def _is_anybody_waiting(wish: Wish) -> bool:
    """Somebody who is in a room already came before all those in the line."""
    waiting = _fitting_rooms(wish)
    return bool(waiting and _without_the_deserted(waiting, wish.user))


def _seek(wish: Wish, several_tables: bool, wanted: str) -> Match:
    user = wish.user
    with clashes.player_lock(user):
        if own := _own_seek(user, wish):
            if wish.partner is None:
                return _move_or_stay(wish, own, _waiting(wish, wanted))
            if _take_chair(wish, own):
                return own
            store.act(own.pk, partial(seating.leave, player=store.player_of(user)))
        passed = _waiting(wish, wanted)
        if wish.partner and (theirs := _own_seek(wish.partner, wish)):
            passed.insert(0, theirs)
        if not several_tables:
            clashes.leave_other_tables(user, going_to=[match.pk for match in passed])
        if joined := next((match for match in passed if _take_chair(wish, match)), None):
            return joined
        own = _open_a_room(wish, [user])
    late = [each for each in _waiting(wish) if each not in (own, *passed)]
    if late:
        with clashes.player_lock(user):
            return _move_or_stay(wish, own, late)
    return own


@Statement
def _seeks_of(user_id: Argument, game: Argument) -> QuerySet[Match]:
    theirs = Match.objects.filter(pk__in=open_seats().filter(user=user_id).values("match"))
    return theirs.filter(IS_A_SEEK, game=game).order_by("opened_at")


@Statement
def _rooms_for(user_id: Argument, game: Argument) -> QuerySet[Match]:
    seeker = OuterRef("seeker_id")
    is_between_them = Q(owner=user_id, other=seeker) | Q(owner=seeker, other=user_id)
    is_blocked = Exists(Tie.objects.filter(is_between_them, kind=Tie.Kind.BLOCK))
    return Match.objects.with_a_free_chair().filter(~is_blocked, game=game).order_by("opened_at")


def _own_seek(user: User, wish: Wish) -> Match | None:
    return next(filter(wish.fits, _seeks_of(user.pk, wish.game.name)), None)


def _fitting_rooms(wish: Wish) -> list[Match]:
    return list(filter(wish.fits, _rooms_for(wish.user.pk, wish.game.name)))


def _waiting(wish: Wish, wanted: str = "") -> list[Match]:
    found = _fitting_rooms(wish)
    if len(found) > FEW_ROOMS:
        found = _without_the_deserted(found, wish.user)
    return sorted(found, key=lambda match: match.pk != wanted)


def _without_the_deserted(matches: list[Match], user: User) -> list[Match]:
    """One query in place of reading each room's log. It keeps any room that might do."""
    ids = among([match.pk for match in matches], "text")
    seats = Seat.objects.filter(~Q(process="") | Q(user=user), match__in=ids).order_by()
    news = LogEntry.objects.filter(at__gt=time.time() - ARRIVAL_SECONDS, match__in=ids).order_by()
    alive = {pk for (pk,) in seats.values_list("match").union(news.values_list("match"))}
    return [match for match in matches if match.pk in alive]


def _open_a_room(wish: Wish, party: list[User]) -> Match:
    game = wish.game
    rules = game.one_hand_rules() if settings.DEMO else game.rules({})
    chairs = [Chair(store.player_of(user)) for user in party]
    chairs += [Chair()] * (wish.seats - len(party))
    plan = rooms.Plan(game, rules, chairs, LOBBY, sealed=wish.sealed)
    if wish.partner:
        kept = SeatKept(game.partners(0)[0], store.player_of(wish.partner))
        plan = replace(plan, opening=lambda draft: draft.add(kept))
    return rooms.open_room(plan, party[0])


def _move_or_stay(wish: Wish, own: Match, others: list[Match]) -> Match:
    """Moves the user to the first other room that takes them, unless theirs has been joined."""
    # With the rows locked, nobody can join the user's room while the user leaves it.
    seekers = clashes.lock_rooms([own.pk, *(match.pk for match in others)])
    is_alone = seekers[own.pk] == wish.user.pk
    if is_alone and wish.seats > 2:
        # A seat that is kept for a partner ties the seeker to the room, once the invitation is out.
        taken = wish.seats - len(store.load(own.pk).free_chairs())
        is_alone = taken == (2 if wish.partner else 1)
    # Their own comes last. Whoever is in a newer room may never look again, or may have company.
    for match in sorted(others, key=lambda match: match == own) if is_alone else ():
        if _take_chair(wish, match):
            if match != own:
                store.act(own.pk, partial(seating.leave, player=store.player_of(wish.user)))
            return match
    return own


def _take_chair(wish: Wish, match: Match) -> bool:
    player = store.player_of(wish.user)
    partner = store.player_of(wish.partner) if wish.partner else None
    # The query has ruled out a block with each room's first player, who at two seats is everybody.
    people = filter(None, (wish.user, wish.partner) if wish.seats > 2 else ())
    blocked = {user_id for person in people for user_id in friends.blocked_with(person)}
    join = partial(_join, player=player, partner=partner, blocked=blocked)
    table = store.act_on(store.table_of(match), join)
    seat = table.chair_of(player)
    return seat is not None and not table.ending and _suits(table, seat, partner, is_kept=True)


def _join(draft: Draft, player: Player, partner: Player | None, blocked: set[int]) -> None:
    table = draft.table
    if table.ending or table.play:
        return
    seat = table.chair_of(player)
    if seat is None:
        people = (chair.player or chair.kept_for for chair in table.chairs)
        is_barred = any(person and person.id in blocked for person in people)
        if is_barred or not _somebody_is_there(table, draft.now):
            return
        seat = _chair_for(table, player, partner)
    if seat is None:
        return
    if not table.chairs[seat].seated and table.free_chair(player) is not None:
        draft.add(SeatHeld(seat, player))
    if partner and table.chair_of(partner) is None and not _suits(table, seat, partner, True):
        for across in set(table.terms.game.partners(seat)) & set(table.free_chairs()):
            draft.add(SeatKept(across, partner))


def _chair_for(table: Table, player: Player, partner: Player | None) -> int | None:
    if (kept := table.kept_chair(player)) is not None:
        return kept
    free = table.free_chairs()
    if partner:
        return next((seat for seat in free if _suits(table, seat, partner, is_kept=False)), None)
    # Strangers complete a team before they begin another, which leaves room for a pair.
    partners_of = table.terms.game.partners
    return min(free, key=lambda seat: set(partners_of(seat)) <= set(free), default=None)


def _suits(table: Table, seat: int, partner: Player | None, is_kept: bool) -> bool:
    """Whether the partner has the chair across from this one or, unless `is_kept`, could have."""
    if partner is None:
        return True
    across = table.chairs[table.terms.game.partners(seat)[0]]
    if occupant := across.player or across.kept_for:
        return occupant.id == partner.id
    return not is_kept and table.chair_of(partner) is None


def _somebody_is_there(table: Table, now: float) -> bool:
    return any(
        chair.process in heartbeats.living(time.time())
        if chair.seated
        else now - chair.away_since < ARRIVAL_SECONDS
        for chair in table.chairs
        if chair.is_person
    )
