"""Decides whether a position has a clear answer."""

from dataclasses import dataclass
from operator import mul, sub
from random import Random
from statistics import fmean
from typing import NamedTuple

from lab.puzzles.position import Position

SEARCH_DEALS = (60, 240, 900)
"""The search's rounds. Most positions are dropped after the first."""
CONFIRMING_DEALS = 6000
SURE_AT = 4
"""A wrong move must trail the best by this many standard errors, as well as by the margin."""
AS_GOOD_WITHIN = 0.4
"""A move that trails by less than this share of the margin is as good as the best."""


class Figure(NamedTuple):
    """One move's mean gain, its share of wins, and the standard error of its gap to the best."""

    move: int
    gain: float
    wins: float
    error: float
    is_right: bool


@dataclass
class Solution:
    figures: list[Figure]
    """The best move first."""
    tempting: int

    @property
    def best(self) -> int:
        return self.figures[0].move


class Sample:
    """Every move of a position, tried on the same deals, shared evenly among the styles."""

    def __init__(self, position: Position, deals: int, random: Random) -> None:
        styles = range(position.styles)
        drawn = [position.imagine(style, deals // len(styles), random) for style in styles]
        self.position = position
        self._by_move = dict(zip(position.moves, zip(*drawn, strict=True), strict=True))
        self._gains = {
            move: [gain for style in outcomes for gain in style.gains]
            for move, outcomes in self._by_move.items()
        }
        self.wins = {
            move: fmean(fmean(style.wins) for style in outcomes)
            for move, outcomes in self._by_move.items()
        }
        self.means = {move: fmean(gains) for move, gains in self._gains.items()}

    def leader(self) -> int:
        return max(self.means, key=self.means.__getitem__)

    def gap(self, best: int, move: int) -> float:
        return self.means[best] - self.means[move]

    def error(self, best: int, move: int) -> float:
        gaps = list(map(sub, self._gains[best], self._gains[move]))
        variance = max(0, sum(map(mul, gaps, gaps)) / len(gaps) - self.gap(best, move) ** 2)
        return float((variance / (len(gaps) - 1)) ** 0.5)

    def is_clearly_worse(self, best: int, move: int) -> bool:
        styles = zip(self._by_move[best], self._by_move[move], strict=True)
        return self.gap(best, move) >= max(
            self.position.margin, SURE_AT * self.error(best, move)
        ) and all(sum(better.gains) > sum(worse.gains) for better, worse in styles)

    def figures(self, best: int) -> list[Figure]:
        """A move is wrong only if it is clearly worse than `best`."""
        figures = []
        for move in sorted(self.means, key=lambda move: (move != best, -self.means[move])):
            error, is_right = self.error(best, move), not self.is_clearly_worse(best, move)
            figures.append(Figure(move, self.means[move], self.wins[move], error, is_right))
        return figures


def search(position: Position, wrong: list[int], random: Random, deals: int) -> int | None:
    """The move that seems best, if it seems to beat each of `wrong` by the margin."""
    sample = Sample(position, deals, random)
    best = sample.leader()
    is_ahead = all(sample.gap(best, move) >= position.margin for move in wrong)
    return best if is_ahead and position.can_vouch_for(best, sample.wins) else None


def confirm(
    position: Position, best: int, wrong: list[int], random: Random, deals: int = CONFIRMING_DEALS
) -> Solution | None:
    """Tests a search's answer on fresh deals, because those that chose it would flatter it."""
    figures = Sample(position, deals, random).figures(best)
    is_confirmed = not any(figure.is_right for figure in figures if figure.move in wrong)
    return Solution(figures, wrong[0]) if is_confirmed else None


def has_one_answer(position: Position, solution: Solution) -> bool:
    """Whether the right moves are few, as good as each other, and forms of one idea."""
    right = [figure for figure in solution.figures if figure.is_right]
    gaps = [abs(right[0].gain - figure.gain) for figure in right]
    return (
        2 * len(right) <= len(solution.figures)
        and max(gaps) <= AS_GOOD_WITHIN * position.margin
        and len({position.theme(figure.move, solution.tempting) for figure in right}) == 1
    )
