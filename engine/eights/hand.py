"""What each move does to a hand of Crazy Eights. Which moves are legal follows from the view."""

from __future__ import annotations

from typing import Final, cast

from engine import bits
from engine.eights import moves
from engine.eights.cards import ACES, TWOS, hand_points, is_eight
from engine.eights.moves import DRAW, PASS, RECYCLE, REVERSED, SKIPPED, TAKES_ONE, TAKES_TWO
from engine.eights.showing import EightsShowing
from engine.eights.view import EightsView
from engine.game import NOBODY, View
from engine.native import i64, mypyc_attr, vec
from engine.pack import STANDARD_PACK, Pack
from engine.shedding.count import lowest_count, winner_takes
from engine.shedding.hand import SheddingHand
from engine.shedding.stock import Stock


@mypyc_attr(acyclic=True, free_list_len=1)
class EightsHand(SheddingHand):
    def __init__(self, hands: vec[i64], stock: Stock, showing: EightsShowing, turn: i64) -> None:
        super().__init__(stock, turn)
        self.hands: Final = hands
        """Each seat's cards as a bit set."""
        self.showing: Final = showing

    def copy(self) -> EightsHand:
        twin = EightsHand(self.hands[:], self.stock, self.showing.copy(), self.turn)
        self.copy_into(twin)
        return twin

    def pack(self) -> Pack:
        return STANDARD_PACK

    def table(self) -> EightsShowing:
        return self.showing

    def cards_of(self, seat: int) -> list[int]:
        return bits.members(self.hands[seat])

    def points(self) -> vec[i64]:
        return vec[i64]([hand_points(cards) for cards in self.hands])

    def objection(self, seat: i64, move: i64) -> str | None:
        view = self.view(seat)
        return None if move in view.legal() else view.why_not(move)

    def view(self, seat: i64) -> EightsView:
        cards = i64(0) if seat == NOBODY else self.hands[seat]
        return EightsView(seat, self.turn, cards, self.showing)

    def view_again(self, old: View, seat: i64) -> View:
        view = cast(EightsView, old)
        view.seat, view.turn, view.cards = seat, self.turn, self.hands[seat]
        return view

    def apply(self, seat: i64, move: i64) -> None:
        self.actions += 1
        if move < DRAW:
            self._play(seat, move)
        elif move == DRAW:
            self._draw(seat)
        else:
            self._pass(seat)

    def gains(self) -> list[int]:
        points = self.points()
        if self.showing.rules.penalty_scoring:
            return list(points)
        return winner_takes(points, self.winner, self._everybody())

    def _draw(self, seat: i64) -> None:
        showing = self.showing
        if showing.stock == 0:
            self.stock = self.stock.recycle(showing)
            showing.note(seat, RECYCLE)
        showing.note(seat, DRAW)
        cards = self.hands[seat]
        self.hands[seat] = cards | bits.only(self.stock.take(showing))
        showing.counts[seat] += 1
        showing.drawn += 1
        showing.stuck_passes = 0
        if cards & showing.followers:
            self._end_turn()

    def _pass(self, seat: i64) -> None:
        showing = self.showing
        showing.note(seat, PASS)
        showing.stuck_passes = i64(0) if showing.has_card() else showing.stuck_passes + 1
        self._end_turn()
        if showing.stuck_passes == len(self.hands):
            self.is_blocked = True
            self._end(lowest_count(self.points(), self._everybody()))

    def _play(self, seat: i64, move: i64) -> None:
        card: i64 = moves.card_of(move)
        cards = self.hands[seat] ^ bits.only(card)
        self.hands[seat] = cards
        showing = self.showing
        showing.discards.add(card)
        showing.note(seat, move)
        showing.counts[seat] -= 1
        showing.turn_up(card, moves.suit_left_by(move))
        showing.caller = seat if is_eight(card) else i64(NOBODY)
        showing.stuck_passes = 0
        self._end_turn()
        if showing.rules.action_cards >> card & 1:
            self._act(seat, bits.only(card), cards == 0)
        if cards == 0:
            self._end(seat)

    def _act(self, seat: i64, card: i64, is_last: bool) -> None:
        """Does what an action card says. A last card only makes the next seat draw."""
        showing = self.showing
        if card & TWOS:
            self._take_two(self.turn)
        if is_last:
            return
        if card & ACES and len(self.hands) > 2:
            showing.direction = -showing.direction
            showing.note(seat, REVERSED)
            self.turn = showing.after(seat)
        else:
            showing.note(self.turn, SKIPPED)
            self.turn = showing.after(self.turn)

    def _take_two(self, seat: i64) -> None:
        showing = self.showing
        owed: i64 = 2
        while owed and showing.has_card():
            if showing.stock == 0:
                self.stock = self.stock.recycle(showing)
                showing.note(seat, RECYCLE)
            count = min(owed, showing.stock)
            showing.note(seat, TAKES_TWO if count == 2 else TAKES_ONE)
            for _ in range(count):
                self.hands[seat] |= bits.only(self.stock.take(showing))
            showing.counts[seat] += count
            owed -= count

    def _end_turn(self) -> None:
        self.turns_ended += 1
        self.showing.drawn = 0
        self.turn = self.showing.after(self.turn)

    def _end(self, winner: i64) -> None:
        self.winner = winner
        self.turn = NOBODY

    def _everybody(self) -> i64:
        return bits.only(len(self.hands)) - 1
