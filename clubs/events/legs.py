"""One table of a freeze-out, which is a match that starts from the chips that its players bring."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.fairdeal import digest
from games import store
from games.models import LogEntry, Match
from table import events, legs, playing, seating
from table.draft import Draft
from table.state import Status, Table

ABSENT_SEED = "absent"
"""Known to all, so that the site gains no say in the shuffle by sitting somebody down."""


class Bust(NamedTuple):
    at: float
    stack: int
    """The player's chips when their last hand began."""


class Leg(NamedTuple):
    """A table as of its last scored hand."""

    table: Table
    chips: list[int]
    busts: dict[int, Bust]
    resigned: dict[int, float]
    """When each seat that has resigned did so."""

    def from_next_button(self) -> list[int]:
        """The seats that have chips, starting with the one that is next to hold the button."""
        play, count = self.table.play, len(self.chips)
        first = play.match.hand.dealer() + 1 if play else 0
        return [seat % count for seat in range(first, first + count) if self.chips[seat % count]]

    def has_come(self, seat: int) -> bool:
        chair = self.table.chairs[seat]
        return bool(self.table.play and (chair.process or chair.seed not in ("", ABSENT_SEED)))

    def is_away(self, seat: int) -> bool:
        table = self.table
        if table.play is None:
            return False
        was_left_empty = table.ending == events.Ending.ABANDONED and not table.chairs[seat].process
        return was_left_empty or table.play.attendance.bots[seat] is not None


def read(match: Match, stacks: Sequence[int]) -> Leg:
    """Replays the log, to find out when each player went bust and with what."""
    table, chips, busts = store.opening_table(match), list(stacks), {}
    resigned = {}
    for entry in store.read_entries(LogEntry.objects.filter(match=match))[match.pk]:
        table.apply(entry.event(), entry.at)
        if entry.kind == events.Resigned.kind:
            resigned[entry.seat] = entry.at
        if table.play and table.play.match.scores != chips:
            before, chips = chips, list(table.play.match.scores)
            for seat, stack in enumerate(before):
                if stack and not chips[seat]:
                    busts[seat] = Bust(entry.at, stack)
    return Leg(table, chips, busts, resigned)


def seat_the_absent(draft: Draft, seats: Collection[int]) -> None:
    """Sits the absent players down, so that the others need not wait for them."""
    for seat in seats:
        if player := draft.table.chairs[seat].player:
            seating.sit(draft, player, digest(ABSENT_SEED), ABSENT_SEED)


def steer(draft: Draft, blind: int, ante: int, closing: bool) -> None:
    """Brings a table into line with its event. Running it twice does no harm."""
    table = draft.table
    if table.play is None or table.ending:
        return
    legs.set_blinds(draft, blind, ante)
    if closing:
        legs.call_last_hand(draft)
    for seat in table.active_people:
        chair = table.chairs[seat]
        has_never_come = chair.seed == ABSENT_SEED and not chair.covered_since
        if has_never_come and not chair.process:
            draft.add(events.Covered(seat, table.terms.game.house_bot.label))
    if not table.active_people and not table.is_down_to_bots:
        _play_a_hand(draft)


def _play_a_hand(draft: Draft) -> None:
    """A table stops when nobody is at it, but absent players must go on paying their blinds."""
    table = draft.table
    draft.settle()
    if table.status == Status.BETWEEN:
        draft.add(events.Dealt())
    while table.status == Status.PLAYING and not playing.move_bot(draft):
        pass
