"""The state of a sealed table: Hold'em for two, dealt by the players' own devices.

It has no master seed. A chair's `seed` holds the key with which that player's device signs, and the
seeds themselves come only when play has ended. Until they have, the table is *closing*.
"""

import copy
from dataclasses import dataclass, field

from dealing import steps
from dealing.steps import HOLES, PASSES, SEATS, Step, Steps
from engine.attendance import Attendance
from engine.match import start_match
from engine.pack import STANDARD_PACK
from engine.play import Play
from engine.sealed import SealedDeal
from table import events
from table.chairs import Chair, Chairs
from table.events import Ending, Event
from table.state import Status, Table
from table.terms import Terms


@dataclass
class SealedTable(Table):
    taken: Steps = field(default_factory=dict)
    """The steps of the hand on the table, and of the next."""
    step_count: int = 0
    stepped_at: float = 0
    """When the dealing last moved on, or a player last asked for the next hand."""
    closing: Ending | None = None
    """How play ended."""
    seeds: tuple[str | None, ...] = (None, None)

    def copy(self) -> "SealedTable":
        twin = copy.copy(self)
        twin.play = self.play and self.play.copy()
        return twin

    @property
    def progress(self) -> int:
        return self.seq + self.step_count

    @property
    def keys(self) -> list[str]:
        return [chair.seed for chair in self.chairs]

    @property
    def fingerprint(self) -> str:
        hashes = [chair.seed_hash for chair in self.chairs]
        return steps.fingerprint(self.terms.id, hashes, self.keys)

    def is_closing(self) -> bool:
        return self.closing is not None

    def due(self) -> list[steps.StepId]:
        is_in_play = not (self.closing or self.ending)
        return steps.due(self.taken, self.play.match) if self.play and is_in_play else []

    def holding_up(self) -> list[int]:
        """The seats whose devices the table is waiting for: for a step, or at the end, a seed."""
        if self.play is None or self.ending:
            return []
        if self.closing:
            return [seat for seat in SEATS if self._is_seed_awaited(self.play, seat)]
        owing = [seat for _, _, seat in steps.holding_up(self.taken, self.play.match)]
        if self.status != Status.BETWEEN:
            return owing
        # Nobody is held up while they are still looking at the last hand's result.
        is_wanted = any(chair.ready for chair in self.chairs) and set(super().awaited()) <= {*owing}
        return owing if is_wanted else []

    def takes_moves(self) -> bool:
        return not (self.closing or self.holding_up())

    def steps_for(self, seat: int) -> list[Step]:
        """What a device needs now. It gets the other's keys only once it has given its own, so it
        cannot look at a card before it decides whether to go on."""
        if self.play is None:
            return []
        number = self.play.match.number
        wanted = [steps.passes(number)[-1], steps.passes(number + 1)[-1]]
        wanted += filter(None, (steps.input_of(step) for step in self.due() if step[2] == seat))
        return [
            step
            for at, step in self.taken.items()
            if at in wanted
            or (at == (number, at[1], 1 - seat) and self._are_keys_in(number, at[1]))
        ]

    def awaited(self) -> list[int]:
        return self.holding_up() or ([] if self.closing else super().awaited())

    def next_event(self) -> Event | None:
        """The end, once no more seeds are to be waited for."""
        return self.ending_event() if self.closing and not self.holding_up() else None

    def ending_event(self) -> Event | None:
        """The next of the events that finish a closing table."""
        if self.play is None or self.closing is None or self.ending:
            return None
        for seat in SEATS:
            if self.seeds[seat] is None and not self.play.attendance.is_disqualified(seat):
                return events.Withheld(seat)
        return events.Finished(self.closing)

    def apply(self, event: Event, at: float) -> None:
        since = self.only_moves_since
        super().apply(event, at)
        if isinstance(event, events.Stepped):
            self.only_moves_since = since  # Like a move, a step can then be sent as changes.

    def _are_keys_in(self, hand: int, name: str) -> bool:
        return name not in PASSES and steps.is_done(self.taken, hand, name)

    def _is_seed_awaited(self, play: Play, seat: int) -> bool:
        attendance = play.attendance
        has_stalled = attendance.departure(seat) == "stalled"
        if self.seeds[seat] or has_stalled or attendance.is_disqualified(seat):
            return False
        # A loser's seed changes no place, so a winner does not wait for one who has gone.
        has_lost = attendance.places(play.match.merits())[seat] > 1
        return bool(self.chairs[seat].process or not (has_lost and self.seeds[1 - seat]))

    def _status(self) -> Status:
        # There is no next hand to ask for, so a closing table is never between hands.
        return Status.PLAYING if self.closing and not self.ending else super()._status()

    def _apply_to_table(self, event: Event, at: float, before: Chairs) -> None:
        match event:
            case events.Stepped(step):
                self.taken, self.stepped_at = {**self.taken, steps.id_of(step): step}, at
                self.step_count += 1
                if (step["hand"], step["name"]) == (1, HOLES):
                    self._start_waiting(at)
            case events.TurnedUp(cards) if self.play:
                steps.turn_up(self.play.match, list(map(STANDARD_PACK.parse_card, cards.split())))
                self._start_waiting(at)
            case events.Readied():
                self.stepped_at = at
            case events.Closed(ending):
                self.closing = ending
                self._start_waiting(at)
            case events.SeedShown(seat, seed):
                self.seeds = tuple(seed if each == seat else self.seeds[each] for each in SEATS)
        super()._apply_to_table(event, at, before)

    def _deal(self, at: float) -> None:
        if self.play:
            self.taken = {k: step for k, step in self.taken.items() if k[0] == self.next_hand}
            super()._deal(at)
            return
        match = start_match(self.terms.game, self.terms.rules, len(SEATS), SealedDeal([]))
        self.play = Play(match, Attendance([None for _ in SEATS]), [0 for _ in SEATS])
        self._start_waiting(at)


def empty_sealed_table(terms: Terms) -> SealedTable:
    return SealedTable(terms, "", (Chair(),) * terms.seats, attended_changed_at=terms.opened_at)
