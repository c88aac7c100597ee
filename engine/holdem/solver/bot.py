"""The bot `solver`. Stored matches replay against it, so a change is a new version.

It uses whole numbers only, so that every platform makes the same choice.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Final, cast

from engine.chance import Mulberry32
from engine.game import Bot, View
from engine.holdem.betting import Betting
from engine.holdem.moves import CALL, CHECK, FOLD, RAISE
from engine.holdem.solver.buckets import Board
from engine.holdem.solver.tables import WHOLE, released_table
from engine.holdem.solver.translation import (
    CERTAIN,
    Turn,
    depth_in_tenths,
    nearest_depth,
    translate,
    turns_so_far,
)
from engine.holdem.solver.tree import CALLS, END, FOLDS, Branch
from engine.holdem.steps import BOARD_SIZES
from engine.holdem.strength import card_set
from engine.holdem.view import HoldemView
from engine.native import i64

SUMMARY: Final = "Taught itself to play one on one. With three or more players, it plays like hard."
TOTAL: Final = 1 << 20
"""Weights are scaled to add up to about this."""
LONGEST_HISTORY: Final = 48
"""In steps. No line of any tree is this long."""


class Solver(Bot):
    def __init__(self, stand_in: Bot) -> None:
        """`stand_in` plays the hands that are not heads-up, and those that leave the tree."""
        super().__init__("solver", 1, SUMMARY)
        self.stand_in = stand_in
        # It does not search, but it must be treated as if it did: devices lack its tables, and
        # ranking every holding on each new board makes a long run costly to verify.
        self.searches = True

    def choose(self, view: View, chance: Mulberry32) -> i64:
        weights = self.weights(cast(HoldemView, view))
        if not weights:
            return self.stand_in.choose(view, chance)
        left: int = chance.below(sum(weights.values()))
        for move in sorted(weights):
            left -= weights[move]
            if left < 0:
                return move
        raise AssertionError

    def weights(self, view: HoldemView) -> dict[int, int]:
        """Each move that it may make, with a weight in proportion to its probability.

        It is empty if the stand-in would choose.
        """
        line = line_of(view)
        return line.weights(view.cards) if line else {}


class Line:
    """A heads-up hand as far as it has gone, without the hole cards of the seat on turn.

    Make one with `line_of`. It can then be asked about any number of holdings.
    """

    def __init__(self, seat: int, board: list[int], betting: Betting) -> None:
        tenths = depth_in_tenths(betting)
        depth = nearest_depth(tenths)
        self._seat = seat
        self._betting = betting
        self._table = released_table(depth)
        self._is_far_deeper = tenths > 20 * depth
        self._turns = turns_so_far(betting)
        self._boards = [_board(tuple(board[:size])) for size in BOARD_SIZES[: betting.street + 1]]

    def weights(self, cards: list[int]) -> dict[int, int]:
        """What `Solver.weights` gives if the seat holds these cards."""
        hole = card_set(cards)
        buckets: list[int] = [board.bucket(hole) for board in self._boards]
        places = {0: TOTAL}
        for turn in self._turns:
            places = _scaled(self._after(turn, places, buckets))
        moves: dict[int, int] = {}
        for place, weight in places.items():
            for move, share in _scaled(self._moves_at(place, buckets)).items():
                moves[move] = moves.get(move, 0) + weight * share
        return _scaled(moves)

    def _after(self, turn: Turn, places: dict[int, int], buckets: list[int]) -> dict[int, int]:
        """The weight of each node after one more move."""
        found: dict[int, int] = {}
        for place, weight in places.items():
            for reached, share in self._onward(turn, place, buckets):
                found[reached] = found.get(reached, 0) + weight * share
        return found

    def _onward(self, turn: Turn, place: int, buckets: list[int]) -> list[tuple[int, int]]:
        is_own = turn.seat == self._seat
        if self._is_ahead(place, turn.street):
            return [] if turn.is_raise else [(place, CERTAIN * (WHOLE + 1 if is_own else 1))]
        node = self._table.nodes[place]
        row = self._table.row(node, buckets[node.street])
        onward: list[tuple[int, int]] = []
        for index, weight in translate(turn, node.branches):
            branch = node.branches[index]
            if branch.node != END or not branch.is_all_in:
                # Its own move shows which reading of the earlier bets it was following.
                onward.append((branch.node, weight * (row[index] + 1) if is_own else weight))
        return onward

    def _is_ahead(self, place: int, street: int) -> bool:
        """Whether the tree has left this street, because it took a small raise for a call."""
        return place == END or self._table.nodes[place].street > street

    def _moves_at(self, place: int, buckets: list[int]) -> dict[int, int]:
        if self._is_ahead(place, self._betting.street):
            return {CALL: 1}
        node = self._table.nodes[place]
        moves: dict[int, int] = {}
        for index, share in enumerate(self._table.row(node, buckets[node.street])):
            move = self._real_move(node.branches[index])
            moves[move] = moves.get(move, 0) + share
        return moves

    def _real_move(self, branch: Branch) -> int:
        betting, seat = self._betting, self._seat
        owed = betting.to_call(seat)
        if branch.size == FOLDS and owed:
            return FOLD
        if betting.may_raise(seat):
            # A call of the tree's all-in is all-in too, since the tree has no more to say.
            if branch.is_all_in and not self._is_far_deeper:
                return RAISE + betting.largest_raise(seat)
            if branch.size > CALLS:
                return RAISE + betting.sized_raise(seat, branch.size)
        return CALL if owed else CHECK


def line_of(view: HoldemView) -> Line | None:
    """None if the solver's tables do not cover this hand. It shares the view's betting."""
    betting = view.betting
    if len(betting.stakes.order) != 2 or len(betting.history) > LONGEST_HISTORY:
        return None
    return Line(view.seat, view.board, betting)


def _scaled(weights: dict[int, int]) -> dict[int, int]:
    total = sum(weights.values())
    return {key: TOTAL * part // total for key, part in weights.items() if TOTAL * part >= total}


@lru_cache(maxsize=256)
def _board(cards: tuple[int, ...]) -> Board:
    return Board(list(cards))
