"""What a hand of any shedding game keeps, and what it shows when it is over."""

from __future__ import annotations

from typing import cast

from engine.fairdeal import Shuffler
from engine.game import NOBODY, Hand
from engine.native import i64, mypyc_attr, vec
from engine.pack import Pack
from engine.shapes import Json
from engine.shedding.showing import Showing
from engine.shedding.stock import Stock


@mypyc_attr(acyclic=True)
class SheddingHand(Hand):
    def __init__(self, stock: Stock, turn: i64) -> None:
        super().__init__(turn)
        self.stock = stock
        self.turns_ended: i64 = 0
        self.winner: i64 = NOBODY
        self.is_blocked = False

    def pack(self) -> Pack:
        raise NotImplementedError

    def table(self) -> Showing:
        """The hand's public state.

        Each subclass stores it as `showing`, with its exact type, for speed.
        """
        raise NotImplementedError

    def cards_of(self, seat: int) -> list[int]:
        raise NotImplementedError

    def points(self) -> vec[i64]:
        """The points that each seat's cards are worth."""
        raise NotImplementedError

    def copy_into(self, twin: SheddingHand) -> None:
        twin.actions = self.actions
        twin.turns_ended = self.turns_ended
        twin.winner = self.winner
        twin.is_blocked = self.is_blocked

    def with_another_future(self, shuffler: Shuffler) -> SheddingHand:
        twin = cast(SheddingHand, self.copy())
        twin.stock = self.stock.reshuffled(self.table(), shuffler)
        return twin

    def result(self) -> Json:
        return {
            "winner": None if self.winner == NOBODY else self.winner,
            "blocked": self.is_blocked,
            "hands": self._spelled_hands(),
            "points": list(self.points()),
            "gains": self.gains(),
        }

    def turns(self) -> int:
        return self.turns_ended

    def was_recycled(self) -> bool:
        return self.table().was_recycled

    def was_blocked(self) -> bool:
        return self.is_blocked

    def face_up(self) -> Json:
        showing = self.table()
        return showing.spell_top() | {"hands": self._spelled_hands(), "stock": showing.stock}

    def _spelled_hands(self) -> list[list[str]]:
        return [self.pack().spell(self.cards_of(seat)) for seat in range(len(self.table().counts))]
