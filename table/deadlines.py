"""What a table does by itself, and when, according to its time control and policies.

No process owns a deadline. Whichever first finds it due commits it.
"""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from engine.errors import IllegalError
from engine.pace import bot_pause
from engine.play import Play
from table import events, pace, playing, sealed_commands, seating
from table.draft import Command, Draft, Wait
from table.events import Ending, Player
from table.ring import RingTable
from table.sealed import SealedTable
from table.state import Status, Table
from table.terms import MINUTE, Hosting, Reservation

CALL_BOT_AFTER = 2 * MINUTE
PARTNER_WAIT = 2 * MINUTE
LAST_LOOK = 30
"""How long the last person to be knocked out sees that hand, before the bots finish."""
LONGEST_REPRIEVE = 10 * MINUTE
"""After an outage every wait begins again, but for no longer than this."""


class Deadline(NamedTuple):
    at: float
    command: Command


_time_of = attrgetter("at")


class Schedule:
    """A table's deadlines. A public rematch, for example, waits two minutes for its players:

    >>> from engine.catalog import GAMES
    >>> from table import state, terms
    >>> game, preset = GAMES["eights"], vars(terms.PUBLIC_REMATCH)
    >>> rematch = terms.Terms(**preset, id="t1", game=game, rules={}, seats=2, opened_at=1000)
    >>> table = state.empty_table(rematch, master="0" * 64)
    >>> Schedule(table).next_deadline().at, Schedule(table, up_since=1100).next_deadline().at
    (1120, 1220)
    """

    __slots__ = ("_dealing_ends", "awaited", "table", "up_since")

    def __init__(self, table: Table, up_since: float = 0) -> None:
        """`up_since` is when the site last started or recovered. Every wait begins again there."""
        self.table, self.up_since, self.awaited = table, up_since, table.awaited()
        self._dealing_ends = self._device_is_due(table) if isinstance(table, SealedTable) else None

    def next_deadline(self) -> Deadline | None:
        table = self.table
        if table.ending:
            return None
        if isinstance(table, RingTable) and table.called:
            late = [seat for seat in table.called if not table.chairs[seat].seed]
            at = self._after(table.waiting_since, table.terms.time_control.grace)
            return Deadline(at, lambda draft: draft.add(events.SatOut(late[0])))
        if ends := self._dealing_ends:
            return Deadline(ends, sealed_commands.stop_waiting)
        deadlines = self._in_play(table.play) if table.play else self._before_the_deal()
        return min(deadlines, key=_time_of, default=None)

    def clock_runs_out(self) -> float | None:
        """The earliest of the awaited seats' clocks."""
        ends = self._shared_clock_ends()
        if ends and self.table.own_resets:
            return min(self._own_clock_ends(seat, ends) for seat in self.awaited)
        return ends

    def _own_clock_ends(self, seat: int, shared: float) -> float:
        reset_at = dict(self.table.own_resets).get(seat, 0)
        return max(shared, reset_at + self.table.terms.time_control.move)

    def _shared_clock_ends(self) -> float | None:
        if ends := self._dealing_ends:
            return ends
        move = self.table.terms.time_control.move
        return self._wait_ends(move + self.bank_left()) if move else None

    def bank_left(self) -> float:
        """The seconds left in the time bank of the person on turn."""
        table, bank = self.table, self.table.terms.time_control.bank
        on_turn = self.awaited if bank and table.status == Status.PLAYING else []
        if not on_turn or self._dealing_ends:
            return 0
        return max(0, bank - table.chairs[on_turn[0]].overtime)

    def bot_may_be_called(self) -> float | None:
        if self.table.terms.clocked or self._dealing_ends:
            return None
        return self._wait_ends(CALL_BOT_AFTER)

    def covers(self) -> list[tuple[int, float]]:
        """Each disconnected person's seat, and when the house bot takes it."""
        table = self.table
        if table.play is None or table.ending or not table.attended or self._dealing_ends:
            return []
        people, chairs = table.active_people, table.chairs
        return [(seat, self._grace_ends(seat)) for seat in people if not chairs[seat].process]

    def _device_is_due(self, table: SealedTable) -> float | None:
        """While a sealed table waits for a device, this is its only deadline."""
        if not table.holding_up():
            return None
        grace = table.terms.time_control.grace
        if table.closing:
            return self._after(table.waiting_since, grace)
        since = max(table.waiting_since, table.stepped_at, table.attended_changed_at)
        return self._after(since, grace) if table.attended else None

    def _grace_ends(self, seat: int) -> float:
        since = max(self.table.chairs[seat].away_since, self.table.attended_changed_at)
        return self._after(since, self.table.terms.time_control.grace)

    def _wait_ends(self, span: float) -> float | None:
        table = self.table
        if not table.attended or not self.awaited:
            return None
        return self._after(max(table.waiting_since, table.attended_changed_at), span)

    def _after(self, since: float, span: float) -> float:
        return max(since + span, self.up_since + min(span, LONGEST_REPRIEVE))

    def _before_the_deal(self) -> Iterator[Deadline]:
        table, terms = self.table, self.table.terms
        show_up, reservation = terms.absence.show_up, terms.absence.reservation
        if reservation != Reservation.ASSIGNED:
            yield Deadline(self._after(terms.opened_at, show_up), _close)
        else:
            absent = [seat for seat in table.people() if not table.chairs[seat].seated]
            # Somebody may sit at the last second, and the others then need time to give seeds.
            at = self._after(terms.opened_at, show_up + (0 if absent else terms.time_control.grace))
            seats = absent or table.holding_up_the_deal()
            yield Deadline(at, partial(seating.end_as_no_show, seats=seats))
        if terms.hosting and not table.host_stays:
            yield from self._host_changes(terms.hosting)
        if reservation == Reservation.LAPSES:
            yield from self._seats_lapse()

    def _seats_lapse(self) -> Iterator[Deadline]:
        table = self.table
        for seat, chair in enumerate(table.chairs):
            if chair.kept_for:
                is_wanted = set(table.terms.game.partners(seat)) & set(table.people())
                at = self._after(chair.away_since, PARTNER_WAIT if is_wanted else 0)
                yield Deadline(at, partial(seating.free_the_chair, seat=seat))
        for seat in table.people():
            chair = table.chairs[seat]
            if not chair.process or (table.full_since and seat in table.holding_up_the_deal()):
                since = table.full_since if chair.process else chair.away_since
                at = self._after(since, table.terms.time_control.grace)
                yield Deadline(at, partial(seating.stand, seat=seat))

    def _host_changes(self, hosting: Hosting) -> Iterator[Deadline]:
        table = self.table
        people = [table.chairs[seat] for seat in table.people()]
        host = next((c for c in people if c.player and c.player.id == table.host), None)
        successor = next((chair.player for chair in people if chair.process), None)
        if successor and (table.host is None or (host and not host.process)):
            at = self._after(
                host.away_since if host else table.terms.opened_at, hosting.may_be_away
            )
            yield Deadline(at, lambda draft: draft.add(events.HostChanged(successor)))

    def _in_play(self, play: Play) -> Iterator[Deadline]:
        table, absence = self.table, self.table.terms.absence
        if table.is_down_to_bots:
            look = LAST_LOOK if table.status == Status.BETWEEN else 0
            yield Deadline(self._after(table.waiting_since, look), playing.let_bots_finish)
            return
        if absence.idle is not None:
            give_up = playing.wind_up_run if table.terms.is_run else _forfeit
            yield Deadline(self._after(table.waiting_since, absence.idle), give_up)
        elif not table.attended:
            yield Deadline(self._after(table.attended_changed_at, absence.pause), _close)
        if not table.attended:
            return

        bots = play.attendance.bots
        if due := play.due():
            delay = bot_pause(play.match, bots, play.last_mover, due, pace.usual_pause(table))
            yield Deadline(table.waiting_since + delay, playing.move_bot)

        runs_out = self._shared_clock_ends()
        for seat in table.active_people:
            if not table.chairs[seat].process:
                # While a player is away, their grace period stands in for their clock.
                yield Deadline(self._grace_ends(seat), partial(playing.cover, seat=seat))
            elif runs_out is not None and seat in self.awaited:
                yield Deadline(self._own_clock_ends(seat, runs_out), partial(_time_out, seat=seat))


def due_at(table: Table) -> float | None:
    """The earliest that the table may have something to do. An outage only makes it later."""
    if table.known_due_at[0] != table.position:
        deadline = Schedule(table).next_deadline()
        table.known_due_at = table.position, deadline and deadline.at
    return table.known_due_at[1]


def run_due(draft: Draft, up_since: float) -> Wait | None:
    table = draft.table
    deadline = Schedule(table, up_since).next_deadline()
    if deadline is None or deadline.at > draft.now:
        return None
    if table.play and up_since > table.terms.opened_at and not table.saw_outage:
        draft.add(events.Outage())
    return deadline.command(draft)


def call_bot(draft: Draft, player: Player, up_since: float) -> Wait | None:
    """At a table with no clock, puts the house bot in for whoever keeps the others waiting."""
    table = draft.table
    caller = seating.seat_of(table, player)
    allowed_from = Schedule(table, up_since).bot_may_be_called()
    awaited = table.awaited()
    is_waiting = caller in table.active_people and caller not in awaited
    if allowed_from is None or draft.now < allowed_from or not is_waiting:
        if _was_just_covered(table, draft.now):
            return None  # A second click, or another player called first.
        raise IllegalError("You can call the house bot after waiting two minutes for somebody.")
    for seat in awaited:
        if wait := playing.cover(draft, seat):
            return wait
    return None


def _was_just_covered(table: Table, now: float) -> bool:
    play = table.play
    return play is not None and any(
        play.attendance.is_covered(seat) and now < chair.covered_since + CALL_BOT_AFTER
        for seat, chair in enumerate(table.chairs)
    )


def _time_out(draft: Draft, seat: int) -> Wait | None:
    if draft.table.status != Status.BETWEEN:
        return playing.cover(draft, seat)
    draft.add(events.Readied(seat))
    return None


def _forfeit(draft: Draft) -> Wait | None:
    table = draft.table
    if table.play and table.play.due():
        # Nobody loses while a bot is to move. It moves now, and the wait begins again.
        while table.play.due():
            if wait := playing.move_bot(draft):
                return wait
        return None
    for seat in table.awaited():
        draft.add(events.Abandoned(seat))
    draft.finish(Ending.ABANDONED)
    return None


def _close(draft: Draft) -> None:
    table = draft.table
    if table.play is None:
        draft.finish(Ending.NEVER_DEALT)
        return
    covered = filter(table.play.attendance.is_covered, table.staying())
    for seat in sorted(covered, key=lambda seat: table.chairs[seat].covered_since):
        draft.add(events.Abandoned(seat))
    draft.finish(Ending.ABANDONED)
