"""The Hold'em expert. Stored matches replay against it, so a change is a new version.

It imagines each rival as one of the two simpler bots, with cards that would explain its betting.
"""

from __future__ import annotations

from typing import Final, cast

from engine.chance import Mulberry32
from engine.game import NO_MOVE, Bot, Hand, View
from engine.holdem import steps
from engine.holdem.betting import Betting
from engine.holdem.bots import Easy, Medium
from engine.holdem.hand import HoldemHand, start_hand
from engine.holdem.moves import CALL, CHECK, FOLD, RAISE
from engine.holdem.view import HoldemView
from engine.native import i64
from engine.search import Expert, Imagination

PLAYOUTS: Final = 1000
"""The budget against one opponent. It is divided among more, since their playouts cost more."""
TIGHT: Final = Medium()
LOOSE: Final = Easy()
LOOSE_ONE_TIME_IN: Final = 4
SURPRISES_ONE_TIME_IN: Final = 16
"""How often to accept guessed cards although the bot would have bet differently with them."""
MOST_TRIES: Final = 16
RAISES_IN_PERCENT: Final = (50, 100)


class HoldemExpert(Expert):
    def __init__(self) -> None:
        super().__init__(PLAYOUTS)

    def budget(self, view: View) -> int:
        return self.playouts // (len(cast(HoldemView, view).betting.live) - 1)

    def candidates(self, view: View) -> list[int]:
        seen = cast(HoldemView, view)
        betting, seat = seen.betting, seen.seat
        found = [CALL, FOLD] if betting.to_call(seat) else [CHECK]
        if betting.may_raise(seat):
            sizes = {betting.sized_raise(seat, percent) for percent in RAISES_IN_PERCENT}
            # Try all-in only near the usual sizes. The imagined bots fold to any huge bet, which
            # would make it look good, but people learn to call.
            if betting.largest_raise(seat) <= 3 * max(sizes):
                sizes.add(betting.largest_raise(seat))
            found += [RAISE + to for to in sorted(sizes)]
        return found

    def imagine(self, view: View) -> HoldemImagination:
        return HoldemImagination(cast(HoldemView, view))


class Decision:
    """A move that a seat made, and what everybody could see when it did."""

    def __init__(self, move: int, board: list[int], betting: Betting) -> None:
        self.move = move
        self.board = board
        self.betting = betting


class HoldemImagination(Imagination):
    def __init__(self, view: HoldemView) -> None:
        players: list[Bot | None] = [TIGHT for _ in view.betting.stacks]
        super().__init__(view.seat, players)
        self._decisions: list[list[Decision]] = [[] for _ in players]
        self._hand = self._replay_betting(view)
        self._hand.reveal(view.seat, view.cards)
        self._unseen = [card for card in range(52) if card not in view.cards + view.board]

    def deal(self, chance: Mulberry32) -> HoldemHand:
        hand, cards = self._hand.copy(), self._unseen.copy()
        for rival in hand.betting.live:
            if rival != self.seat:
                hand.reveal(rival, self._guess_hole_cards(rival, cards, chance))
        to_come = [cards.pop(chance.below(len(cards))) for _ in range(5 - len(hand.board))]
        hand.runout = hand.board + to_come
        return hand

    def worth(self, finished: Hand) -> i64:
        return len(self.players) * finished.gains()[self.seat]

    def _replay_betting(self, view: HoldemView) -> HoldemHand:
        """Rebuilds the hand without hole cards, and records each seat's decisions."""
        hand = start_hand(view.betting.stakes)
        for step in view.betting.history:
            if (move := steps.move_of(step)) != NO_MOVE:
                self._decisions[hand.turn].append(Decision(move, hand.board, hand.betting.copy()))
                hand.apply(hand.turn, move)
                if due := hand.cards_due():
                    hand.deal_board(view.board[len(hand.board) : len(hand.board) + due])
        hand.betting.history = []
        return hand

    def _guess_hole_cards(self, rival: int, cards: list[int], chance: Mulberry32) -> list[int]:
        """Guesses a rival's hole cards and playing style, so that they fit the rival's betting."""
        hole: list[int] = []
        for _ in range(MOST_TRIES):
            cards += hole
            hole = [cards.pop(chance.below(len(cards))), cards.pop(chance.below(len(cards)))]
            player: Bot = LOOSE if chance.below(LOOSE_ONE_TIME_IN) == 0 else TIGHT
            self.players[rival] = player
            if self._fits_betting(player, rival, hole, chance):
                break
        return hole

    def _fits_betting(self, player: Bot, seat: int, hole: list[int], chance: Mulberry32) -> bool:
        for past in self._decisions[seat]:
            move = player.choose(HoldemView(seat, seat, hole, past.board, past.betting, []), chance)
            if min(move, RAISE) != min(past.move, RAISE) and chance.below(SURPRISES_ONE_TIME_IN):
                return False
        return True
