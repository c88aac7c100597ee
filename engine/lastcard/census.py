"""Counts the cards played in a finished hand of Last Card, for the simulator."""

from __future__ import annotations

from typing import Final, cast

from engine.census import Census
from engine.lastcard import moves
from engine.lastcard.cards import COLOUR_WORDS, WILD, face
from engine.lastcard.hand import LastCardHand
from engine.native import i64

KINDS: Final = ["number", "skip", "reverse", "draw-two", "wild", "wild-draw-four"]


class LastCardCensus(Census):
    def __init__(self, seats: int) -> None:
        super().__init__(seats, list(COLOUR_WORDS), KINDS)

    def count(self, finished: object) -> None:
        hand = cast(LastCardHand, finished)
        self.begin(hand.showing.dealt)
        colour = moves.choice_of(hand.showing.opening)
        for item in hand.showing.history.items():
            seat, what = moves.seat_of(item), moves.what_of(item)
            if what < moves.DRAW:
                self.play(seat, _kind(moves.card_of(what)), colour)
                colour = moves.colour_left_by(what)
            elif what == moves.TAKES:
                self.take(seat, moves.detail_of(item))
            elif what == moves.SKIPPED:
                self.skip()
            elif what > moves.TAKES:
                ring = moves.ring_of(item)
                passed = [self.sizes[each] for each in ring]
                for index, each in enumerate(ring):
                    self.sizes[each] = passed[index - 1]
        self.end(hand.winner)


def _kind(card: i64) -> i64:
    return 4 + card - WILD if card >= WILD else max(0, face(card) - 9)
