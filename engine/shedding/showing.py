"""What the whole table can see of a hand. Nothing secret belongs here."""

from __future__ import annotations

from typing import Final

from engine.game import NOBODY
from engine.native import i64, mypyc_attr, vec
from engine.shapes import Json
from engine.shedding.pile import Pile, new_pile


@mypyc_attr(acyclic=True)
class Showing:
    """The public state of a hand: card counts, the discards, the top card and the history.

    Every seat's view shares it.
    """

    def __init__(self, counts: vec[i64], discards: Pile, stock: i64, recycles: i64) -> None:
        self.counts: Final = counts[:]
        self.dealt = counts
        """How many cards each seat was dealt."""
        self.discards: Final = discards
        self.top: i64 = 0
        self.opening: i64 = 0
        """The first upcard and its suit or colour, encoded as the move that would have played it.
        """
        self.stock: i64 = stock
        """How many cards are left in the stock."""
        self.recycles_left: i64 = recycles
        self.was_recycled = False
        self.caller: i64 = NOBODY
        """Who named the suit or colour in play."""
        self.stuck_passes: i64 = 0
        self.history: Final = new_pile()

    def round_the_table(self, seat: i64) -> i64:
        """The seat for a number that is at most one past either end. It has no branch to guess."""
        seats: i64 = len(self.counts)
        return seat + (seats & seat >> 63) - (seats & (seats - 1 - seat) >> 63)

    def has_card(self) -> bool:
        return self.stock > 0 or (self.recycles_left > 0 and self.discards.size > 1)

    def copy_into(self, twin: Showing, with_history: bool) -> None:
        twin.dealt = self.dealt
        twin.top = self.top
        twin.opening = self.opening
        twin.was_recycled = self.was_recycled
        twin.caller = self.caller
        twin.stuck_passes = self.stuck_passes
        if with_history and self.history.size:
            twin.history.become(self.history)

    def spell_top(self) -> Json:
        """The top card, and the suit or colour in play."""
        raise NotImplementedError

    def to_json(self) -> Json:
        seen = self.spell_top()
        seen["counts"] = list(self.counts)
        seen["called_by"] = None if self.caller == NOBODY else self.caller
        seen["stock"] = self.stock
        seen["recycles_left"] = self.recycles_left
        return seen
