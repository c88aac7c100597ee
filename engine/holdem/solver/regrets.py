"""The training loop: Monte Carlo counterfactual regret minimisation, with external sampling.

It is in the engine so that it is compiled. `lab.solver` builds its tree and stores its result.
"""

from __future__ import annotations

from typing import Final

from engine.chance import Mulberry32
from engine.holdem.solver.buckets import Board
from engine.holdem.solver.tree import END, Node
from engine.holdem.steps import BOARD_SIZES
from engine.holdem.strength import card_set, strength
from engine.native import i64, vec

DEALS_ON_A_BOARD: Final = 128
"""Ranking every holding on a board is costly, so each board is used for many deals."""
SLIPS_ONE_TIME_IN: Final = 32
"""How often the opponent moves at random. It teaches answers to bets that good play avoids."""
HOPELESS: Final = 20.0
"""A move whose regret is this many stacks below zero is tried only now and then."""
THOROUGH_ONE_TIME_IN: Final = 10
_UNREACHED_WEIGHT: Final = 0.001
_PER_WORD: Final = 1.0 / 4294967296.0


class Trainer:
    """Plays a tree against itself. Seat 0 has the button, and all values are that seat's chips.

    `seats` has the seat on turn at each node. `outcomes` has, for each branch of each node in
    order, what seat 0 gains by a fold there and what each seat has at stake in a showdown there.
    """

    def __init__(
        self, nodes: list[Node], seats: list[int], outcomes: list[tuple[int, int]], size: int
    ) -> None:
        firsts = [0]
        for node in nodes:
            firsts.append(firsts[-1] + len(node.branches))
        self._firsts = vec[i64](firsts)
        self._starts = vec[i64]([node.start for node in nodes])
        self._turns = vec[i64]([2 * node.street + seats[n] for n, node in enumerate(nodes)])
        self._children = vec[i64]([branch.node for node in nodes for branch in node.branches])
        self._folds = vec[float]([float(gain) for gain, _ in outcomes])
        self._stakes = vec[float]([float(stake) for _, stake in outcomes])
        self._stack = float(max([stake for _, stake in outcomes]))
        self._regrets = vec[float]([0.0] * size)
        self._totals = vec[float]([0.0] * size)
        # A walk meets a node at most once, so each branch needs one place for its working.
        self._shares = vec[float]([0.0] * len(outcomes))
        self._values = vec[float]([0.0] * len(outcomes))
        self._buckets = vec[i64]([0] * 8)
        self._chance = Mulberry32(0)
        self._learner: i64 = 0
        self._showdown = 0.0
        self._weight = 0.0
        self._cutoff = 0.0
        self._is_thorough = True

    def totals(self) -> list[float]:
        """How much each move was played with each bucket. This average is what converges."""
        return [total for total in self._totals]  # noqa: C416

    def play_board(self, seed: i64) -> None:
        """Deals one board, and learns from many pairs of hands on it."""
        chance = self._chance
        chance.state = seed
        pack = list(range(52))
        shared = [pack.pop(chance.below(len(pack))) for _ in range(5)]
        boards = [Board(shared[:size]) for size in BOARD_SIZES]
        river, rest = card_set(shared), vec[i64]([card_set([card]) for card in pack])
        # Later boards count for more, so that the poor play of the first ones fades.
        self._weight += 1.0
        self._cutoff = -HOPELESS * self._stack * self._weight
        for _ in range(DEALS_ON_A_BOARD):
            first = self._deal(rest, 0, boards)
            second = self._deal(rest, 1, boards)
            lead = strength(river | first) - strength(river | second)
            self._showdown = 1.0 if lead > 0 else -1.0 if lead < 0 else 0.0
            self._is_thorough = chance.below(THOROUGH_ONE_TIME_IN) == 0
            for seat in range(i64(2)):
                self._learner = seat
                self._walk(0)

    def _deal(self, rest: vec[i64], seat: i64, boards: list[Board]) -> i64:
        for place in range(2 * seat, 2 * seat + 2):
            other = place + self._chance.below(len(rest) - place)
            rest[place], rest[other] = rest[other], rest[place]
        hole = rest[2 * seat] | rest[2 * seat + 1]
        for street in range(i64(4)):
            self._buckets[2 * street + seat] = boards[street].bucket(hole)
        return hole

    def _walk(self, node: i64) -> float:
        first, turn = self._firsts[node], self._turns[node]
        count = self._firsts[node + 1] - first
        row = self._starts[node] + count * self._buckets[turn]
        is_learner = turn & 1 == self._learner
        self._match_regrets(first, count, row, _UNREACHED_WEIGHT if is_learner else 1.0)
        if is_learner:
            return self._try_all(first, count, row)
        return self._follow(self._pick(first, count))

    def _match_regrets(self, first: i64, count: i64, row: i64, reach: float) -> None:
        """Sets each branch's share in proportion to its regret, and adds it to the average.

        The learner's own visits count a little, so that a row which it never plays into still
        gets a sensible average.
        """
        total = 0.0
        for index in range(count):
            regret = self._regrets[row + index]
            positive = regret if regret > 0.0 else 0.0
            self._shares[first + index] = positive
            total += positive
        scale = 1.0 / total if total > 0.0 else 0.0
        even = 0.0 if total > 0.0 else 1.0 / float(count)
        weight = reach * self._weight * self._weight
        for index in range(count):
            share = self._shares[first + index] * scale + even
            self._shares[first + index] = share
            self._totals[row + index] += weight * share

    def _pick(self, first: i64, count: i64) -> i64:
        word = self._chance.next()
        if word % SLIPS_ONE_TIME_IN == 0:
            return first + (word * count >> 32)
        left = float(word) * _PER_WORD
        for branch in range(first, first + count - 1):
            left -= self._shares[branch]
            if left < 0.0:
                return branch
        return first + count - 1

    def _try_all(self, first: i64, count: i64, row: i64) -> float:
        value = 0.0
        tried: i64 = 0
        for index in range(count):
            branch = first + index
            if self._is_worth_trying(branch, row + index):
                found = self._follow(branch)
                self._values[branch] = found
                value += self._shares[branch] * found
                tried |= 1 << index
        weight = -self._weight if self._learner else self._weight
        for index in range(count):
            if tried >> index & 1:
                self._regrets[row + index] += weight * (self._values[first + index] - value)
        return value

    def _is_worth_trying(self, branch: i64, cell: i64) -> bool:
        return (
            self._regrets[cell] > self._cutoff
            or self._is_thorough
            or self._children[branch] == END
            or self._shares[branch] > 0.0
        )

    def _follow(self, branch: i64) -> float:
        child = self._children[branch]
        if child == END:
            return self._folds[branch] + self._stakes[branch] * self._showdown
        return self._walk(child)
