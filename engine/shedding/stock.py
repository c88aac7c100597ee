"""The cards that lie face down."""

from __future__ import annotations

from typing import Final

from engine.fairdeal import Shuffler
from engine.native import i64, mypyc_attr, vec
from engine.shedding.showing import Showing


@mypyc_attr(acyclic=True, free_list_len=1)
class Stock:
    """It never changes, so copies of a hand share it. `Showing.stock` says how much is left."""

    def __init__(self, cards: vec[i64], shuffler: Shuffler) -> None:
        self._cards: Final = cards
        self._shuffler = shuffler

    def left(self, showing: Showing) -> list[int]:
        """The top card is the last."""
        return list(self._cards[: showing.stock])

    def take(self, showing: Showing) -> i64:
        showing.stock -= 1
        return self._cards[showing.stock]

    def recycle(self, showing: Showing) -> Stock:
        """Shuffles the discards, except the top card, into a new stock."""
        cards, shuffler = showing.discards.items()[:-1], self._shuffler.copy()
        shuffler.mix(cards)
        showing.discards.size = 0
        showing.discards.add(showing.top)
        showing.stock = len(cards)
        showing.recycles_left -= 1
        showing.was_recycled = True
        return Stock(cards, shuffler)

    def reshuffled(self, showing: Showing, shuffler: Shuffler) -> Stock:
        cards = self._cards[: showing.stock]
        shuffler.mix(cards)
        return Stock(cards, shuffler)
