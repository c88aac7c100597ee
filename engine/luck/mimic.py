"""A Hold'em stand-in that learns to bet as one player does.

The closer a stand-in is to its player, the more luck comes out. Somebody who calls every bet is
unlucky to meet a strong hand, but a stand-in who would have folded cannot see that.
"""

from __future__ import annotations

from typing import Final, cast

from engine.chance import Mulberry32
from engine.game import Bot, View
from engine.holdem.moves import CALL, CHECK, FOLD, RAISE
from engine.holdem.odds import starting_points
from engine.holdem.strength import card_set, category, strength
from engine.holdem.view import HoldemView
from engine.native import i64

# A habit is one of these three, or else a raise as a percentage of the pot.
AS_USUAL: Final = -3
FOLDS: Final = -2
CALLS: Final = -1
ALL_IN: Final = 1_000_000
SPOTS: Final = 6
DETAILS: Final = 18
LONGEST_HISTORY: Final = 60
"""After this it plays as usual, or two that learned to make the smallest raise would never stop."""


class Mimic(Bot):
    """Does what its player once did in a spot of the same kind, or else what `usual` would do."""

    def __init__(self, usual: Bot) -> None:
        super().__init__("mimic", 0, "Bets as its player has.")
        self._usual = usual
        self._by_spot: list[list[int]] = [[] for _ in range(SPOTS)]
        self._by_detail: list[list[int]] = [[] for _ in range(SPOTS * DETAILS)]
        self._watched: list[tuple[int, int, int]] = []

    def watch(self, view: View, move: int, chance: Mulberry32) -> None:
        seen = cast(HoldemView, view)
        usual = self._usual.choose(view, chance)
        habit = AS_USUAL if move == usual else _habit(seen, move)
        self._watched.append((_spot(seen, usual), _detail(seen), habit))

    def learn(self) -> None:
        """Call it only between deals. What it learns within one would give the cards away."""
        for spot, detail, habit in self._watched:
            self._by_spot[spot].append(habit)
            self._by_detail[spot * DETAILS + detail].append(habit)
        self._watched = []

    def choose(self, view: View, chance: Mulberry32) -> i64:
        seen = cast(HoldemView, view)
        betting, seat = seen.betting, seen.seat
        usual = self._usual.choose(view, chance)
        spot = _spot(seen, usual)
        habit = _pick(self._by_detail[spot * DETAILS + _detail(seen)], chance)
        if habit is None:
            habit = _pick(self._by_spot[spot], chance)
        if habit is None or habit == AS_USUAL or len(betting.history) > LONGEST_HISTORY:
            return usual
        if habit == FOLDS:
            return FOLD
        if habit == CALLS or not betting.may_raise(seat):
            return CALL if betting.to_call(seat) else CHECK
        return RAISE + betting.sized_raise(seat, habit)


def _pick(habits: list[int], chance: Mulberry32) -> int | None:
    """One of the habits, or None as often as if that were one more of them."""
    index = int(chance.below(len(habits) + 1))
    return habits[index] if index < len(habits) else None


def _spot(view: HoldemView, usual: i64) -> int:
    """Whether there is a bet to call, and whether the usual bot would fold, stay or raise."""
    return (3 if view.betting.to_call(view.seat) else 0) + (
        0 if usual == FOLD else 1 if usual < RAISE else 2
    )


def _detail(view: HoldemView) -> int:
    """Whether the flop has come, how good the cards are, and how dear a call is."""
    if view.board:
        own, shared = strength(card_set(view.cards + view.board)), strength(card_set(view.board))
        cards = 3 + min(2, int(category(own) - category(shared)))
    else:
        points = starting_points(view.cards)
        cards = 0 if points < 30 else 1 if points < 44 else 2
    price = view.betting.to_call(view.seat) // view.betting.stakes.min_bet
    return 3 * cards + (0 if price < 2 else 1 if price < 12 else 2)


def _habit(view: HoldemView, move: int) -> int:
    betting, seat, to = view.betting, view.seat, move - RAISE
    if move < RAISE:
        return FOLDS if move == FOLD else CALLS
    if to == betting.largest_raise(seat):
        return ALL_IN
    if to == betting.smallest_raise(seat):
        return 0
    return -(100 * (betting.price - to) // (betting.total() + betting.to_call(seat)))
