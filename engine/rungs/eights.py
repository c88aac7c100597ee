"""The ladder's own Crazy Eights bots."""

from __future__ import annotations

from typing import Final

from engine import bits
from engine.chance import Mulberry32
from engine.eights import moves
from engine.eights.bots import EightsBot, Medium
from engine.eights.cards import EIGHTS, card_points, followers, of_suit
from engine.eights.view import EightsView
from engine.game import NO_MOVE, Bot
from engine.native import i64

SOUND: Final = Medium()
POINTS_FOR_AN_ANSWER: Final = 3
"""What a play loses for each unseen card that could follow it."""
POINTS_FOR_A_FOLLOWER: Final = 8
"""What naming a suit gains for each of the bot's own cards that could follow."""


class Erring(EightsBot):
    """Plays as `medium` does, apart from its lapses. Each lapse has a chance in percent."""

    def __init__(self, name: str, summary: str, overlooks: i64, hasty: i64, careless: i64) -> None:
        super().__init__(name, 1, summary)
        self.is_offered = False
        self._overlooks: i64 = overlooks
        """That it looks only at the suit, and misses a card of the same rank."""
        self._hasty: i64 = hasty
        """That it spends an eight when another card would do."""
        self._careless: i64 = careless
        """That it sheds its cheapest card, or leaves an eight's own suit in play."""

    def play(self, view: EightsView, playable: i64, chance: Mulberry32) -> i64:
        noticed = playable
        if view.showing.drawn == 0 and view.may_draw() and chance.below(100) < self._overlooks:
            noticed &= of_suit(view.showing.suit) | EIGHTS
        if noticed == 0:
            return moves.DRAW
        if noticed & EIGHTS and chance.below(100) < self._hasty:
            noticed &= EIGHTS
        if chance.below(100) < self._careless:
            card = _cheapest(noticed)
            return moves.play(card, card & 3)
        return SOUND.play(view, noticed, chance)


class Tactician(EightsBot):
    def __init__(self) -> None:
        super().__init__("tactician", 1, "Counts the cards, and leaves you little to play on.")
        self.is_offered = False

    def play(self, view: EightsView, playable: i64, chance: Mulberry32) -> i64:
        unseen: i64 = ~(view.cards | bits.collect(view.showing.discards.items()))
        plain = playable & ~EIGHTS
        best: i64 = NO_MOVE
        best_worth: i64 = 0
        for card in bits.members(plain) or [bits.lowest(playable)]:
            for suit in [card & 3] if plain else [0, 1, 2, 3]:
                following = followers(card, suit) & ~EIGHTS
                worth = card_points(card) - POINTS_FOR_AN_ANSWER * bits.size(following & unseen)
                if plain == 0:
                    worth += POINTS_FOR_A_FOLLOWER * bits.size(following & view.cards)
                if best == NO_MOVE or worth > best_worth:
                    best, best_worth = moves.play(card, suit), worth
        return best


def _cheapest(cards: i64) -> i64:
    best = bits.lowest(cards)
    for card in bits.members(cards):
        if card_points(card) < card_points(best):
            best = card
    return best


RUNGS: Final[list[Bot]] = [
    Erring("novice", "Overlooks cards, and spends an eight as soon as it can.", 68, 90, 80),
    Erring("learner", "Often wastes an eight, and holds on to its high cards.", 45, 65, 62),
    Erring("improver", "Knows to save its eights, but still misses cards.", 26, 42, 40),
    Erring("regular", "Plays soundly, with a slip now and then.", 10, 16, 16),
    Tactician(),
]
