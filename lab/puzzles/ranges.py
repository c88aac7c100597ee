"""What a Hold'em opponent may hold, given their betting. docs/puzzles.md states this model.

The site's bots are not used here, because each has habits that a puzzle would learn to exploit.
"""

from itertools import combinations, groupby
from typing import NamedTuple

from engine.holdem.betting import Betting
from engine.holdem.moves import CALL, CHECK
from engine.holdem.odds import starting_points, winning_chance
from engine.holdem.strength import card_set, strength


class Style(NamedTuple):
    width: float
    """Multiplies the share of hands that it bets for value."""
    bluffs: float
    """The share of its bets after the flop that are bluffs. Its raises have half as many."""
    folds: float
    """Multiplies the share of hands that it folds to a bet."""


STYLES = (Style(0.7, 0.15, 1.25), Style(1.0, 0.25, 1.0), Style(1.4, 0.35, 0.7))
"""A tight opponent, a usual one and a loose one."""
OPENS = (0.3, 0.55, 0.4, 0.27, 0.2, 0.16)
"""The share of hands that raises first before the flop, by the number of seats still to act."""
RERAISES = 0.16
DEEP_RAISE = 12
"""In big blinds. A larger raise before the flop comes from fewer hands."""
STRONGEST, SLOW_PLAYED = 0.15, 0.5
"""Of its strongest hands, an opponent checks or calls with this share."""
BLUFFS_FROM = 0.4
"""Bluffs come from this weakest share of the range."""


class Range:
    """A weight for each pair of cards that the opponent could hold."""

    def __init__(self, holdings: list[list[int]], style: Style) -> None:
        self.weights = [1.0] * len(holdings)
        self._style = style

    def follow(self, move: int, seat: int, betting: Betting, ranking: list[list[int]]) -> None:
        """Narrows the range to the hands that would make this move."""
        if move in (CHECK, CALL):
            if move == CALL:
                self._keep(self.calls(betting.to_call(seat) / betting.total(), ranking))
            elif betting.street and not betting.acted:
                return  # The first to act often checks whatever they hold.
            self._keep([1 - (1 - SLOW_PLAYED) * top for top in self._top(STRONGEST, ranking)])
            return
        after = betting.copy()
        after.apply(seat, move)
        if betting.street == 0:
            self._keep(self._top(self._style.width * _raising_share(seat, betting, after), ranking))
            return
        size = (after.price - betting.price) / (betting.total() + betting.to_call(seat))
        value, bluffs = self._style.width * 0.5 / (1 + size), self._style.bluffs
        if betting.price:
            value, bluffs = value / 2, bluffs / 2
        bluffing = value * bluffs / (1 - bluffs) / BLUFFS_FROM
        tops = zip(self._top(value, ranking), self._top(1 - BLUFFS_FROM, ranking), strict=True)
        self._keep([strong + bluffing * (1 - fair) for strong, fair in tops])

    def calls(self, price: float, ranking: list[list[int]]) -> list[float]:
        """Each holding's chance of calling. `price` is the call as a share of the pot."""
        return self._top(max(0.05, 1 - self._style.folds * price), ranking)

    def _top(self, share: float, ranking: list[list[int]]) -> list[float]:
        """How much of each holding, from 0 to 1, lies in the strongest `share` of the range."""
        inside, left = [0.0] * len(self.weights), share * sum(self.weights)
        for equals in ranking:
            weight = sum([self.weights[index] for index in equals])
            for index in equals:
                inside[index] = min(1, left / weight) if weight else 1
            left -= weight
            if left <= 0:
                break
        return inside

    def _keep(self, chances: list[float]) -> None:
        self.weights = [old * chance for old, chance in zip(self.weights, chances, strict=True)]


def all_holdings(seen: list[int]) -> list[list[int]]:
    return [list(pair) for pair in combinations([c for c in range(52) if c not in seen], 2)]


def rank_holdings(holdings: list[list[int]], board: list[int]) -> list[list[int]]:
    """The holdings' indexes in groups of equals, strongest first. Draws count before the river."""
    if not board:
        worths = [starting_points(cards) for cards in holdings]
    elif len(board) < 5:
        worths = [winning_chance(cards, board) for cards in holdings]
    else:
        worths = [strength(card_set(cards + board)) for cards in holdings]
    ordered = sorted(range(len(holdings)), key=worths.__getitem__, reverse=True)
    return [list(equals) for _, equals in groupby(ordered, worths.__getitem__)]


def _raising_share(seat: int, before: Betting, after: Betting) -> float:
    big_blind = before.stakes.min_bet
    deepest = max(before.largest_raise(other) for other in before.live if other != seat)
    to_act = [other for other in before.live if not after.acted >> other & 1]
    share = RERAISES if before.price > big_blind else OPENS[min(len(to_act), len(OPENS) - 1)]
    return share * min(1, DEEP_RAISE * big_blind / min(after.price, deepest))
