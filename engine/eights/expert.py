"""The Crazy Eights expert. Stored matches replay against it, so a change is a new version."""

from __future__ import annotations

from typing import Final, cast

from engine import bits
from engine.chance import Mulberry32
from engine.eights import moves
from engine.eights.bots import Medium
from engine.eights.cards import EIGHTS, followers
from engine.eights.hand import EightsHand
from engine.eights.moves import DRAW, PASS, RECYCLE
from engine.eights.showing import EightsShowing
from engine.eights.view import EightsView
from engine.game import Bot, Hand, View
from engine.native import i64, vec
from engine.search import Expert, Imagination
from engine.shedding.guess import Dealer, Guess

PLAYOUTS: Final = 2000
WHOLE_PACK: Final = 0xFFFFFFFFFFFFF
STAND_IN: Final = Medium()


class EightsExpert(Expert):
    def __init__(self) -> None:
        super().__init__(PLAYOUTS)

    def candidates(self, view: View) -> list[int]:
        # It makes no difference which eight is played, so only the lowest is tried.
        eights = cast(EightsView, view).cards & EIGHTS
        spare = eights & (eights - 1)
        return [move for move in view.legal() if not spare >> moves.card_of(move) & 1]

    def imagine(self, view: View) -> EightsImagination:
        return EightsImagination(cast(EightsView, view))


class EightsImagination(Imagination):
    def __init__(self, view: EightsView) -> None:
        players: list[Bot | None] = [STAND_IN for _ in view.showing.counts]
        super().__init__(view.seat, players)
        self._cards: i64 = view.cards
        self._showing = view.showing.copy(with_history=False)
        unseen = WHOLE_PACK & ~view.cards & ~bits.collect(view.showing.discards.items())
        self._dealer = Dealer(guess_from(view.showing), view.seat, bits.members(unseen))

    def deal(self, chance: Mulberry32) -> EightsHand:
        dealt, stock = self._dealer.deal(chance)
        hands = vec[i64]([0] * len(self.players))
        hands[self.seat] = self._cards
        for index in range(len(dealt)):
            hands[self._dealer.owners[index]] |= bits.only(dealt[index])
        return EightsHand(hands, stock, self._showing.copy(), self.seat)

    def worth(self, finished: Hand) -> i64:
        lead = super().worth(finished)
        return -lead if self._showing.rules.penalty_scoring else lead


def guess_from(showing: EightsShowing) -> Guess:
    """Works out from the history which cards each seat cannot hold.

    These deductions are certain. A voluntary draw ends the turn, so a seat that draws and then
    moves again must have had nothing to play.
    """
    history = list(showing.history.items())
    guess = Guess(list(showing.dealt))
    on_top = showing.opening
    covered: i64 = 0
    for index, item in enumerate(history):
        seat, move = moves.seat_of(item), moves.what_of(item)
        if move < DRAW:
            guess.plays(seat, moves.card_of(move))
            covered |= bits.only(moves.card_of(on_top))
            on_top = move
        elif move == RECYCLE:
            for each in range(len(showing.counts)):
                guess.lacks(each, covered)
            guess.in_stock, covered = covered, 0
        elif move == PASS or (move == DRAW and _moves_again(history, index)):
            guess.lacks(seat, followers(moves.card_of(on_top), moves.suit_left_by(on_top)))
        guess.takes(seat, moves.cards_taken(move))
    return guess


def _moves_again(history: list[i64], index: int) -> bool:
    is_last = index + 1 == len(history)
    return not is_last and moves.seat_of(history[index + 1]) == moves.seat_of(history[index])
