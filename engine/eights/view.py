"""What one seat sees of a hand of Crazy Eights, and so what it may do."""

from __future__ import annotations

from typing import Final

from engine import bits
from engine.eights import moves
from engine.eights.cards import ACES, SUIT_WORDS, is_eight
from engine.eights.moves import DRAW, PASS
from engine.eights.showing import EightsShowing
from engine.game import NOBODY, View
from engine.native import i64, mypyc_attr
from engine.pack import STANDARD_PACK
from engine.shapes import Json


@mypyc_attr(acyclic=True, free_list_len=1)
class EightsView(View):
    def __init__(self, seat: i64, turn: i64, cards: i64, showing: EightsShowing) -> None:
        self.seat: i64 = seat
        self.turn: i64 = turn
        self.cards: i64 = cards
        self.showing: Final = showing

    def playable(self) -> i64:
        return self.cards & self.showing.followers

    def may_draw(self) -> bool:
        showing = self.showing
        return (
            showing.drawn < showing.rules.draw_limit
            and showing.has_card()
            and (showing.rules.voluntary_draw or self.playable() == 0)
        )

    def legal(self) -> list[int]:
        if self.seat != self.turn or self.seat == NOBODY:
            return []
        found: list[int] = []
        for card in bits.members(self.playable()):
            for suit in [0, 1, 2, 3] if is_eight(card) else [card & 3]:
                found.append(moves.play(card, suit))
        if self.may_draw():
            found.append(DRAW)
        return found or [PASS]

    def why_not(self, move: i64) -> str:
        """Explains to the player why this move is not legal."""
        if self.seat != self.turn:
            return "It is not your turn."
        if move == PASS:
            return "You may pass only when you can neither play nor draw."
        if move == DRAW:
            return self._why_no_draw()
        name = STANDARD_PACK.names[moves.card_of(move)]
        if not self.cards & bits.only(moves.card_of(move)):
            return f"You do not hold {name}."
        return f"{name} is not a {SUIT_WORDS[self.showing.suit]}, the top card's rank or an eight."

    def to_json(self) -> Json:
        showing = self.showing
        seen = showing.to_json()
        seen["hand"] = STANDARD_PACK.spell(bits.members(self.cards))
        seen["turn"] = None if self.turn == NOBODY else self.turn
        seen["drawn"] = showing.drawn
        seen["history"] = [moves.spell_step(item) for item in showing.history.items()]
        if showing.rules.action_cards & ACES:
            seen["direction"] = showing.direction
        return seen

    def _why_no_draw(self) -> str:
        if not self.showing.has_card():
            return "There is no card left to draw."
        if self.showing.drawn >= self.showing.rules.draw_limit:
            return "You have drawn as many cards as one turn allows."
        return "At this table you must play when you can."
