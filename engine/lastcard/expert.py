"""The Last Card expert. Stored matches replay against it, so a change is a new version."""

from __future__ import annotations

from typing import Final, cast

from engine.chance import Mulberry32
from engine.game import Bot, View
from engine.lastcard import moves
from engine.lastcard.bots import Baseline
from engine.lastcard.cards import PACK, Holding, cards_owed_for, followers, of_colour
from engine.lastcard.hand import LastCardHand
from engine.lastcard.showing import LastCardShowing
from engine.lastcard.view import LastCardView
from engine.native import i64
from engine.search import Expert, Imagination
from engine.shedding.guess import Dealer, Guess

PLAYOUTS: Final = 1200
STAND_IN: Final = Baseline()


class LastCardExpert(Expert):
    def __init__(self) -> None:
        super().__init__(PLAYOUTS)

    def candidates(self, view: View) -> list[int]:
        seen = cast(LastCardView, view)
        legal = seen.legal()
        # Leave out a play without the call of "last" if the same play with the call is legal.
        return [m for m in legal if m >= moves.DRAW or m & moves.CALL or m + 1 not in legal]

    def choose(self, view: View, chance: Mulberry32) -> i64:
        seen = cast(LastCardView, view)
        if seen.seat == seen.turn and not seen.may_catch():
            return super().choose(view, chance)
        move = STAND_IN.choose(view, chance)
        is_play = 0 <= move < moves.DRAW
        return move | moves.CALL if is_play and seen.may_call_with(moves.card_of(move)) else move

    def imagine(self, view: View) -> LastCardImagination:
        return LastCardImagination(cast(LastCardView, view))


class LastCardImagination(Imagination):
    def __init__(self, view: LastCardView) -> None:
        players: list[Bot | None] = [STAND_IN for _ in view.showing.counts]
        super().__init__(view.seat, players)
        self._holding = view.holding.copy()
        self._drawn_card: i64 = view.own_drawn_card
        self._showing = view.showing.copy(with_history=False)
        unseen = PACK.cards.copy()
        for card in view.holding.cards() + list(view.showing.discards.items()):
            unseen.remove(card)
        reading = Reading(view.showing)
        self._colour_before: i64 = reading.colour_before
        self._dealer = Dealer(reading.guess, view.seat, unseen)

    def deal(self, chance: Mulberry32) -> LastCardHand:
        dealt, stock = self._dealer.deal(chance)
        holdings = [Holding() for _ in self.players]
        holdings[self.seat] = self._holding.copy()
        for index in range(len(dealt)):
            holdings[self._dealer.owners[index]].add(dealt[index])
        showing = self._showing.copy()
        hand = LastCardHand(holdings, stock, showing, self.seat)
        hand.drawn_card = self._drawn_card
        if showing.debt and showing.caller >= 0:
            hand.was_bluff = holdings[showing.caller].kinds & of_colour(self._colour_before) != 0
        return hand


class Reading:
    """Works out from a history what each seat may hold, assuming that nobody draws by choice."""

    def __init__(self, showing: LastCardShowing) -> None:
        self.guess = Guess(list(showing.dealt))
        self._top: i64 = moves.card_of(showing.opening)
        self._colour: i64 = moves.choice_of(showing.opening)
        self.colour_before: i64 = self._colour
        """The colour that was in play before the top card."""
        self._is_debt_open = False
        self._ruled_out: i64 = 0
        """The kinds that the cards of the current draw cannot be, except a last one that is
        playable.
        """
        history = list(showing.history.items())
        for index, item in enumerate(history):
            self._read(item, history[index + 1] if index + 1 < len(history) else -1)

    def _read(self, item: i64, following: i64) -> None:
        seat, what, detail = moves.seat_of(item), moves.what_of(item), moves.detail_of(item)
        if what < moves.DRAW:
            self._top = moves.card_of(what)
            self.colour_before, self._colour = self._colour, moves.colour_left_by(what)
            self._is_debt_open = cards_owed_for(self._top) > 0
            self.guess.plays(seat, self._top)
        elif what == moves.DRAW and not self._is_debt_open:
            self._ruled_out = followers(self._top, self._colour)
            self.guess.lacks(seat, self._ruled_out)
        elif what == moves.TAKES:
            goes_on = moves.seat_of(following) == seat and moves.what_of(following) <= moves.PASS
            playable = 1 if goes_on and detail else 0
            self.guess.takes(seat, detail - playable)
            self.guess.lacks(seat, self._ruled_out)
            self.guess.takes(seat, playable)
            self._ruled_out, self._is_debt_open = 0, False
        elif what > moves.TAKES:
            ring = moves.ring_of(item)
            passed = [self.guess.hands[each] for each in ring]
            for index, each in enumerate(ring):
                self.guess.hands[each] = passed[index - 1]
