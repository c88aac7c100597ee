"""What one seat sees of a hand of Last Card, and so what it may do."""

from __future__ import annotations

from typing import Final

from engine import bits
from engine.game import NOBODY, View
from engine.lastcard import moves
from engine.lastcard.cards import COLOUR_WORDS, NO_CARD, PACK, WILD, Holding, face
from engine.lastcard.moves import CALL, CATCH, CHALLENGE, DRAW, LAST, PASS
from engine.lastcard.showing import LastCardShowing
from engine.native import i64, mypyc_attr
from engine.shapes import Json


@mypyc_attr(acyclic=True, free_list_len=1)
class LastCardView(View):
    def __init__(
        self,
        seat: i64,
        turn: i64,
        holding: Holding,
        showing: LastCardShowing,
        turn_has_drawn: bool,
        own_drawn_card: i64,
    ) -> None:
        self.seat: i64 = seat
        self.turn: i64 = turn
        self.holding = holding
        self.showing: Final = showing
        self.turn_has_drawn = turn_has_drawn
        self.own_drawn_card: i64 = own_drawn_card

    def is_in_play(self) -> bool:
        return self.turn != NOBODY and self.showing.is_in(self.seat)

    def playable(self) -> i64:
        """The kinds of card that the seat may play now, on its turn or by jumping in."""
        showing, kinds = self.showing, self.holding.kinds
        if self.seat != self.turn:
            is_open = showing.rules.jump_in and showing.debt == 0 and not self.turn_has_drawn
            return kinds & bits.only(showing.top) if is_open and showing.top < WILD else i64(0)
        if self.own_drawn_card != NO_CARD:
            return bits.only(self.own_drawn_card)
        return kinds & (showing.rules.answers(showing.top) if showing.debt else showing.followers())

    def may_draw(self) -> bool:
        return self.showing.debt > 0 or (self.showing.has_card() and not self.turn_has_drawn)

    def may_challenge(self) -> bool:
        return self.showing.debt > 0 and self.showing.rules.may_challenge(self.showing.top)

    def may_catch(self) -> bool:
        return self.showing.exposed != NOBODY and self.showing.exposed != self.seat

    def moves_hands(self, card: i64) -> bool:
        return self.showing.rules.seven_zero and face(card) in (0, 7) and self.holding.size > 1

    def may_call_with(self, card: i64) -> bool:
        return self.holding.size == 2 and not self.moves_hands(card)

    def legal(self) -> list[int]:
        if not self.is_in_play():
            return []
        playable = self.playable()
        found = [move for card in bits.members(playable) for move in self._plays(card)]
        if self.seat == self.turn:
            if self.may_draw():
                found.append(DRAW)
            elif self.turn_has_drawn or playable == 0:
                found.append(PASS)
            if self.may_challenge():
                found.append(CHALLENGE)
        if self.showing.exposed != NOBODY:
            found.append(CATCH if self.may_catch() else LAST)
        return found

    def why_not(self, move: i64) -> str:
        """Explains to the player why this move is not legal."""
        if not self.is_in_play():
            return "You are out of this hand."
        if move in (LAST, CATCH):
            return "Too late, or too soon: nobody is open to that."
        if move < DRAW:
            return self._why_not_play(moves.card_of(move))
        if self.seat != self.turn:
            return "It is not your turn."
        if move == CHALLENGE:
            return "There is no wild-draw-four that you may challenge."
        if move == DRAW:
            return "You have drawn already." if self.turn_has_drawn else "There is nothing to draw."
        return "You may pass only after drawing, or when you can neither play nor draw."

    def to_json(self) -> Json:
        showing = self.showing
        seen = showing.to_json() | {
            "hand": PACK.spell(self.holding.cards()),
            "turn": None if self.turn == NOBODY else self.turn,
            "direction": showing.direction,
            "debt": showing.debt,
            "exposed": None if showing.exposed == NOBODY else showing.exposed,
            "out": [seat for seat in range(len(showing.counts)) if not showing.is_in(seat)],
            "history": [moves.spell_step(item) for item in showing.history.items()],
        }
        if showing.rules.jump_in:
            seen["jump_ins"] = list(showing.jump_ins)
        return seen

    def _plays(self, card: int) -> list[int]:
        choices = [0]
        if card >= WILD:
            choices = [0, 1, 2, 3]
        elif face(card) == 7 and self.moves_hands(card):
            others = self.showing.in_hand ^ bits.only(self.seat)
            choices = [seat + 1 for seat in bits.members(others)]
        calls = [0, CALL] if self.may_call_with(card) else [0]
        return [moves.play(card, choice) | call for choice in choices for call in calls]

    def _why_not_play(self, card: i64) -> str:
        name = PACK.names[card]
        if not self.holding.kinds & bits.only(card):
            return f"You do not hold {name}."
        if self.playable() & bits.only(card):
            return f"{name} is played as: {', '.join([moves.spell(m) for m in self._plays(card)])}."
        if self.seat != self.turn:
            return "It is not your turn, and that is no jump-in."
        if self.showing.debt:
            return f"You owe {self.showing.debt} cards, and {name} is no answer to that."
        if self.turn_has_drawn:
            return "After drawing you may play only the card that you drew."
        return f"{name} is not {COLOUR_WORDS[self.showing.colour]}, the top card's face or a wild."
