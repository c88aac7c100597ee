"""Everything about a hand of Crazy Eights that the whole table can see."""

from __future__ import annotations

from typing import Final

from engine.eights import moves
from engine.eights.cards import followers
from engine.eights.options import HouseRules
from engine.native import i64, mypyc_attr, vec
from engine.pack import STANDARD_PACK
from engine.shapes import Json
from engine.shedding.pile import Pile
from engine.shedding.showing import Showing


@mypyc_attr(acyclic=True, free_list_len=1)
class EightsShowing(Showing):
    def __init__(
        self, rules: HouseRules, counts: vec[i64], discards: Pile, stock: i64, recycles: i64
    ) -> None:
        super().__init__(counts, discards, stock, recycles)
        self.rules: Final = rules
        self.suit: i64 = 0
        self.followers: i64 = 0
        """The cards that may be played."""
        self.drawn: i64 = 0
        """Cards drawn in this turn."""
        self.direction: i64 = 1

    def copy(self, with_history: bool = True) -> EightsShowing:
        twin = EightsShowing(
            self.rules, self.counts, self.discards.copy(), self.stock, self.recycles_left
        )
        self.copy_into(twin, with_history)
        twin.suit = self.suit
        twin.followers = self.followers
        twin.drawn = self.drawn
        twin.direction = self.direction
        return twin

    def after(self, seat: i64) -> i64:
        """The next seat in the direction of play."""
        return self.round_the_table(seat + self.direction)

    def turn_up(self, card: i64, suit: i64) -> None:
        self.top = card
        self.suit = suit
        self.followers = followers(card, suit)

    def note(self, seat: i64, what: i64) -> None:
        self.history.add(moves.step(seat, what))

    def spell_top(self) -> Json:
        return {"top": STANDARD_PACK.names[self.top], "active": STANDARD_PACK.suits[self.suit]}
