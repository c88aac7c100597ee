"""Everything about a hand of Last Card that the whole table can see."""

from __future__ import annotations

from typing import Final

from engine import bits
from engine.game import NOBODY
from engine.lastcard import moves
from engine.lastcard.cards import PACK, followers
from engine.lastcard.options import HouseRules
from engine.native import i64, mypyc_attr, vec
from engine.shapes import Json
from engine.shedding.pile import Pile
from engine.shedding.showing import Showing


@mypyc_attr(acyclic=True, free_list_len=1)
class LastCardShowing(Showing):
    def __init__(
        self, rules: HouseRules, counts: vec[i64], discards: Pile, stock: i64, recycles: i64
    ) -> None:
        super().__init__(counts, discards, stock, recycles)
        self.rules: Final = rules
        self.colour: i64 = 0
        self.direction: i64 = 1
        self.debt: i64 = 0
        self.exposed: i64 = NOBODY
        """Who is down to one card and has not said so."""
        self.in_hand: i64 = bits.only(len(counts)) - 1
        """The seats that have not been knocked out, as a bit set."""
        self.jump_ins: tuple[int, ...] = ()
        """Where in the history a card was played out of turn."""

    def copy(self, with_history: bool = True) -> LastCardShowing:
        twin = LastCardShowing(
            self.rules, self.counts, self.discards.copy(), self.stock, self.recycles_left
        )
        self.copy_into(twin, with_history)
        twin.colour = self.colour
        twin.direction = self.direction
        twin.debt = self.debt
        twin.exposed = self.exposed
        twin.in_hand = self.in_hand
        twin.jump_ins = self.jump_ins
        return twin

    def note(self, seat: i64, what: i64, detail: i64 = 0) -> None:
        self.history.add(moves.step(seat, what, detail))

    def is_in(self, seat: i64) -> bool:
        return seat != NOBODY and self.in_hand >> seat & 1 == 1

    def after(self, seat: i64) -> i64:
        return self.neighbour(seat, self.direction)

    def neighbour(self, seat: i64, direction: i64) -> i64:
        while True:
            seat = self.round_the_table(seat + direction)
            if self.in_hand >> seat & 1:
                return seat

    def followers(self) -> i64:
        return followers(self.top, self.colour)

    def spell_top(self) -> Json:
        return {"top": PACK.names[self.top], "active": PACK.suits[self.colour]}
