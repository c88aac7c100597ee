"""Finds where a real hand stands in the solver's tree, whose bets come in only a few sizes.

A bet between two sizes counts partly as each, by the pseudo-harmonic mapping of Ganzfried and
Sandholm. So a hand may stand at several nodes, each with a weight. Stored matches replay against
`solver@1`, so none of this may change.
"""

from __future__ import annotations

from typing import Final

from engine.game import NO_MOVE
from engine.holdem import steps
from engine.holdem.betting import Betting
from engine.holdem.moves import RAISE
from engine.holdem.solver.tables import DEPTHS
from engine.holdem.solver.tree import CALLS, Branch

CERTAIN: Final = 1000


class Turn:
    """One move of the hand so far, with a raise measured as the tree measures it."""

    def __init__(self, before: Betting, seat: int, move: int) -> None:
        self.seat = seat
        self.street = before.street
        self.is_raise = move >= RAISE
        to = min(move - RAISE, most_to_bet(before))
        self.size = max(1, pot_share(before, seat, to)) if self.is_raise else CALLS
        self.is_all_in = to == most_to_bet(before)


def turns_so_far(betting: Betting) -> list[Turn]:
    replayed = Betting(betting.stakes)
    replayed.post_forced_bets()
    turns: list[Turn] = []
    for step in betting.history:
        if steps.kind_of(step) == steps.STREET:
            replayed.close_street()
            replayed.open_street()
        elif (move := steps.move_of(step)) != NO_MOVE:
            turns.append(Turn(replayed, steps.seat_of(step), move))
            replayed.apply(steps.seat_of(step), move)
    return turns


def most_to_bet(betting: Betting) -> int:
    """The raise that puts the shorter stack all-in."""
    return min([betting.largest_raise(seat) for seat in betting.live])


def pot_share(betting: Betting, seat: int, to: int) -> int:
    """A raise as a percentage of the pot after a call."""
    return 100 * (to - betting.price) // (betting.total() + betting.to_call(seat))


def depth_in_tenths(betting: Betting) -> int:
    """The shorter stack in tenths of a big blind. Antes count as if they were larger blinds."""
    stakes = betting.stakes
    shorter = min([stakes.stacks[seat] for seat in stakes.order])
    return 15 * shorter // (sum(stakes.blinds) + sum(stakes.antes))


def nearest_depth(tenths: int) -> int:
    """The trained depth that is nearest by ratio."""
    for index in range(len(DEPTHS) - 1):
        if tenths * tenths < 100 * DEPTHS[index] * DEPTHS[index + 1]:
            return DEPTHS[index]
    return DEPTHS[-1]


def translate(turn: Turn, branches: list[Branch]) -> list[tuple[int, int]]:
    """The branches that a move counts as, by index, with weights that add up to `CERTAIN`.

    A raise below the smallest size counts partly as a check or call.
    """
    last = len(branches) - 1
    if turn.size >= branches[last].size:
        return [(last, CERTAIN)]
    # Real stacks are seldom just as deep as the tree's, so neither is a real all-in.
    if turn.is_all_in and 3 * turn.size >= 2 * branches[last].size:
        return [(last, CERTAIN)]
    below = max([index for index in range(last) if branches[index].size <= turn.size])
    low, high = branches[below].size, branches[below + 1].size
    weight = CERTAIN * (high - turn.size) * (100 + low) // ((high - low) * (100 + turn.size))
    both = [(below, weight), (below + 1, CERTAIN - weight)]
    return [(index, share) for index, share in both if share]
