"""What a table does by itself, and when. Nobody owns these: whoever notices first commits them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.conf import settings

from engine.errors import IllegalError
from engine.pace import bot_pause
from table import pace, playing, seating
from table.draft import Command, Draft
from table.events import Ending, Kind, Player
from table.state import Play, Status, Table

MINUTE, DAY = 60, 24 * 3600
PRIVATE_ROOM_WAITS = DAY
PRIVATE_TABLE_PAUSES = 7 * DAY
RUN_IDLES = 7 * DAY
PUBLIC_TABLE_PAUSES = 2 * MINUTE
PUBLIC_REMATCH_WAITS = 2 * MINUTE
CALL_BOT_AFTER = 2 * MINUTE
HOST_MAY_BE_AWAY = 5 * MINUTE
LAST_LOOK = 30
LONGEST_REPRIEVE = 10 * MINUTE


class Deadline(NamedTuple):
    at: float
    command: Command


@dataclass(slots=True)
class Schedule:
    table: Table
    up_since: float = 0
    """When the site last started or recovered. Every wait begins again from there."""

    def next_deadline(self) -> Deadline | None:
        table = self.table
        if table.ending:
            return None
        deadlines = self._in_play(table.play) if table.play else self._before_the_deal()
        return min(deadlines, key=lambda deadline: deadline.at, default=None)

    def clock_runs_out(self) -> float | None:
        terms = self.table.terms
        return self._wait_ends(terms.clock + self.bank_left()) if terms.clocked else None

    def bank_left(self) -> float:
        """Of the person on turn."""
        table = self.table
        on_turn = table.awaited() if table.terms.bank and table.status == Status.PLAYING else []
        return max(0, table.terms.bank - table.chairs[on_turn[0]].overtime) if on_turn else 0

    def bot_may_be_called(self) -> float | None:
        return None if self.table.terms.clocked else self._wait_ends(CALL_BOT_AFTER)

    def covers(self) -> list[tuple[int, float]]:
        """Each disconnected person's seat, and when the house bot takes it."""
        table = self.table
        if table.play is None or table.ending or not table.attended:
            return []
        away = [seat for seat in table.in_own_hands if not table.chairs[seat].process]
        return [(seat, self._grace_ends(seat)) for seat in away]

    def _grace_ends(self, seat: int) -> float:
        since = max(self.table.chairs[seat].away_since, self.table.attended_changed_at)
        return self._after(since, settings.ABSENCE_GRACE)

    def _wait_ends(self, span: float) -> float | None:
        table = self.table
        if not table.attended or not table.awaited():
            return None
        return self._after(max(table.waiting_since, table.attended_changed_at), span)

    def _after(self, since: float, span: float) -> float:
        return max(since + span, self.up_since + min(span, LONGEST_REPRIEVE))

    def _before_the_deal(self) -> Iterator[Deadline]:
        table, terms = self.table, self.table.terms
        is_public_rematch = terms.public and terms.is_rematch
        lifetime = PUBLIC_REMATCH_WAITS if is_public_rematch else PRIVATE_ROOM_WAITS
        yield Deadline(self._after(terms.opened_at, lifetime), _close)
        if not terms.public:
            yield from self._host_moves_on()
        if not terms.public or terms.is_rematch:
            return
        for seat in table.people():
            chair = table.chairs[seat]
            owed = chair.seed if table.status == Status.SEEDING else chair.seed_hash
            if not chair.process:
                since = chair.away_since
            elif table.full_since and not owed:
                since = table.full_since
            else:
                continue
            stand = partial(seating.stand, seat=seat)
            yield Deadline(self._after(since, settings.ABSENCE_GRACE), stand)

    def _host_moves_on(self) -> Iterator[Deadline]:
        people = [self.table.chairs[seat] for seat in self.table.people()]
        host = next((c for c in people if c.player and c.player.id == self.table.host), None)
        heir = next((chair.player for chair in people if chair.process), None)
        if host and heir and not host.process:
            at = self._after(host.away_since, HOST_MAY_BE_AWAY)
            yield Deadline(at, lambda draft: draft.add(Kind.HOST, player=heir))
        elif heir and self.table.host is None:
            at = self._after(self.table.terms.opened_at, HOST_MAY_BE_AWAY)
            yield Deadline(at, lambda draft: draft.add(Kind.HOST, player=heir))

    def _in_play(self, play: Play) -> Iterator[Deadline]:
        table = self.table
        if table.is_down_to_bots:
            look = LAST_LOOK if table.status == Status.BETWEEN else 0
            yield Deadline(self._after(table.waiting_since, look), playing.let_bots_finish)
            return
        if table.terms.is_run:
            yield Deadline(self._after(table.waiting_since, RUN_IDLES), playing.wind_up_run)
        elif not table.attended:
            pause = PUBLIC_TABLE_PAUSES if table.terms.public else PRIVATE_TABLE_PAUSES
            yield Deadline(self._after(table.attended_changed_at, pause), _close)
        if not table.attended:
            return

        bots = play.attendance.bots
        if due := play.due():
            delay = bot_pause(play.match, bots, play.last_mover, due, pace.beat(table))
            yield Deadline(table.waiting_since + delay, playing.move_bot)

        runs_out = self.clock_runs_out()
        for seat in table.in_own_hands:
            if not table.chairs[seat].process:
                # While a player is away, their grace period stands in for their clock.
                yield Deadline(self._grace_ends(seat), partial(playing.cover, seat=seat))
            elif runs_out is not None and seat in table.awaited():
                yield Deadline(runs_out, partial(_time_out, seat=seat))


def due_at(table: Table) -> float | None:
    """The earliest that the table may have something to do. An outage only makes it later."""
    if table.known_due_at[0] != table.position:
        deadline = Schedule(table).next_deadline()
        table.known_due_at = table.position, deadline and deadline.at
    return table.known_due_at[1]


def run_due(draft: Draft, up_since: float) -> None:
    deadline = Schedule(draft.table, up_since).next_deadline()
    if deadline is not None and deadline.at <= draft.now:
        table = draft.table
        if table.play and up_since > table.terms.opened_at and not table.saw_outage:
            draft.add(Kind.OUTAGE)
        deadline.command(draft)


def call_bot(draft: Draft, player: Player, up_since: float) -> None:
    """At a table with no clock, puts the house bot in for whoever keeps the others waiting."""
    table = draft.table
    caller = seating.seat_of(table, player)
    allowed_from = Schedule(table, up_since).bot_may_be_called()
    awaited = table.awaited()
    is_waiting = caller in table.in_own_hands and caller not in awaited
    if allowed_from is None or draft.now < allowed_from or not is_waiting:
        if _was_just_covered(table, draft.now):
            return  # A second click, or another player called first.
        raise IllegalError("You can call the house bot after waiting two minutes for somebody.")
    for seat in awaited:
        playing.cover(draft, seat)


def _was_just_covered(table: Table, now: float) -> bool:
    play = table.play
    return play is not None and any(
        play.attendance.is_covered(seat) and now < chair.covered_since + CALL_BOT_AFTER
        for seat, chair in enumerate(table.chairs)
    )


def _time_out(draft: Draft, seat: int) -> None:
    if draft.table.status == Status.BETWEEN:
        draft.add(Kind.NEXT, seat)
    else:
        playing.cover(draft, seat)


def _close(draft: Draft) -> None:
    table = draft.table
    if table.play is None:
        draft.finish(Ending.NEVER_DEALT)
        return
    covered = filter(table.play.attendance.is_covered, table.staying())
    for seat in sorted(covered, key=lambda seat: table.chairs[seat].covered_since):
        draft.add(Kind.ABANDON, seat)
    draft.finish(Ending.ABANDONED)
