"""Counts the cards played in a finished hand of Crazy Eights, for the simulator."""

from __future__ import annotations

from typing import cast

from engine.census import Census
from engine.eights import moves
from engine.eights.cards import SUIT_WORDS, is_eight
from engine.eights.hand import EightsHand
from engine.eights.moves import DRAW, SKIPPED


class EightsCensus(Census):
    def __init__(self, seats: int) -> None:
        super().__init__(seats, [f"{suit}s" for suit in SUIT_WORDS], ["plain card", "eight"])

    def count(self, finished: object) -> None:
        hand = cast(EightsHand, finished)
        self.begin(hand.showing.dealt)
        suit = moves.suit_left_by(hand.showing.opening)
        for item in hand.showing.history.items():
            seat, move = moves.seat_of(item), moves.what_of(item)
            if move < DRAW:
                self.play(seat, is_eight(moves.card_of(move)), suit)
                suit = moves.suit_left_by(move)
            elif move == SKIPPED:
                self.skip()
            else:
                self.take(seat, moves.cards_taken(move))
        self.end(hand.winner)
