"""The ladder's own Hold'em bots."""

from __future__ import annotations

from typing import Final, cast

from engine import bits
from engine.chance import Mulberry32
from engine.game import Bot, View
from engine.holdem.bots import Medium, check_call
from engine.holdem.moves import CALL, FOLD, RAISE
from engine.holdem.odds import starting_points, winning_chance
from engine.holdem.strength import rank_of
from engine.holdem.view import HoldemView
from engine.native import i64

SOUND: Final = Medium()
PRETTY_CARDS: Final = 34
"""In starting points: about any ace, pair or two pictures."""
ANY_PAIR: Final = 25
"""The least `winning_chance` of a hand that has paired."""
FIVE_IN_A_ROW: Final = 0b11111


class Erring(Bot):
    """Plays as `medium` does, apart from its lapses. Each lapse has a chance in percent."""

    def __init__(self, name: str, summary: str, chases: i64, curious: i64, timid: i64) -> None:
        super().__init__(name, 1, summary)
        self.is_offered = False
        self._chases: i64 = chases
        """That it pays any price with a draw, a small pair, or cards that look pretty."""
        self._curious: i64 = curious
        """That it calls with nothing at all, if the bet is no more than the pot."""
        self._timid: i64 = timid
        """That it only checks or calls with a hand that should raise."""

    def choose(self, view: View, chance: Mulberry32) -> i64:
        seen = cast(HoldemView, view)
        move, roll = SOUND.choose(view, chance), chance.below(100)
        owed = seen.betting.to_call(seen.seat)
        if move >= RAISE and roll < self._timid:
            return check_call(seen)
        if move != FOLD:
            return move
        if _has_hope(seen):
            return CALL if roll < self._chases else FOLD
        return CALL if roll < self._curious and 2 * owed <= seen.betting.total() else FOLD


def _has_hope(view: HoldemView) -> bool:
    if not view.board:
        return starting_points(view.cards) >= PRETTY_CARDS
    may_improve = len(view.board) < 5 and _is_one_card_short(view.cards + view.board)
    return may_improve or winning_chance(view.cards, view.board) >= ANY_PAIR


def _is_one_card_short(cards: list[int]) -> bool:
    """Whether four of the cards belong to one flush, or to one straight."""
    suits = [card & 3 for card in cards]
    ranks: i64 = 0
    for card in cards:
        ranks |= bits.only(rank_of(card))
    runs = [bits.size(ranks >> low & FIVE_IN_A_ROW) for low in range(9)]
    return max(runs) >= 4 or max([suits.count(suit) for suit in suits]) >= 4


RUNGS: Final[list[Bot]] = [
    Erring("novice", "Calls nearly every bet, and hardly ever raises.", 100, 100, 97),
    Erring("learner", "Chases every draw, and cannot let go of a pair.", 100, 72, 80),
    Erring("improver", "Folds its worst hands, but still calls too much.", 85, 46, 68),
    Erring("regular", "Waits for good cards, but is shy of betting them.", 45, 22, 58),
]
