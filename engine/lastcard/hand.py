"""What each move does to a hand of Last Card. Which moves are legal follows from the view."""

from __future__ import annotations

from typing import Final, cast

from engine import bits
from engine.game import NOBODY, View
from engine.lastcard import moves
from engine.lastcard.cards import (
    NO_CARD,
    NUMBERS,
    PACK,
    REVERSE,
    SKIP,
    WILD,
    Holding,
    cards_owed_for,
    face,
    of_colour,
)
from engine.lastcard.showing import LastCardShowing
from engine.lastcard.view import LastCardView
from engine.native import i64, mypyc_attr, vec
from engine.pack import Pack
from engine.shedding.count import lowest_count, winner_takes
from engine.shedding.hand import SheddingHand
from engine.shedding.stock import Stock

KNOCK_OUT_SIZE: Final = 25


@mypyc_attr(acyclic=True, free_list_len=1)
class LastCardHand(SheddingHand):
    def __init__(
        self, holdings: list[Holding], stock: Stock, showing: LastCardShowing, turn: i64
    ) -> None:
        super().__init__(stock, turn)
        self.holdings: Final = holdings
        self.showing: Final = showing
        self.drawn_card: i64 = NO_CARD
        """The playable card that the seat on turn has just drawn."""
        self.was_bluff = False
        """Whether the newest wild's player held the colour that was in play."""

    def copy(self) -> LastCardHand:
        holdings = [holding.copy() for holding in self.holdings]
        twin = LastCardHand(holdings, self.stock, self.showing.copy(), self.turn)
        self.copy_into(twin)
        twin.drawn_card = self.drawn_card
        twin.was_bluff = self.was_bluff
        return twin

    def pack(self) -> Pack:
        return PACK

    def table(self) -> LastCardShowing:
        return self.showing

    def cards_of(self, seat: int) -> list[int]:
        return self.holdings[seat].cards()

    def points(self) -> vec[i64]:
        return vec[i64]([holding.points() for holding in self.holdings])

    def turn_up(self) -> None:
        """Gives the first upcard its effect, as if the dealer had played it."""
        showing = self.showing
        dealer = showing.neighbour(self.turn, -1)
        if face(showing.top) == REVERSE:
            showing.direction = -1
            self.turn = dealer
        else:
            self._take_effect(dealer)

    def first_actor(self) -> i64:
        showing = self.showing
        is_open_to_all = showing.exposed != NOBODY or showing.rules.jump_in
        return showing.after(self.turn) if is_open_to_all and self.turn != NOBODY else self.turn

    def actor_after(self, seat: i64) -> i64:
        return i64(NOBODY) if seat == self.turn else self.showing.after(seat)

    def objection(self, seat: i64, move: i64) -> str | None:
        view = self.view(seat)
        return None if move in view.legal() else view.why_not(move)

    def view(self, seat: i64) -> LastCardView:
        return LastCardView(
            seat,
            self.turn,
            Holding() if seat == NOBODY else self.holdings[seat],
            self.showing,
            self.drawn_card != NO_CARD,
            self.drawn_card if seat == self.turn else i64(NO_CARD),
        )

    def view_again(self, old: View, seat: i64) -> View:
        view = cast(LastCardView, old)
        view.seat, view.turn, view.holding = seat, self.turn, self.holdings[seat]
        view.turn_has_drawn = self.drawn_card != NO_CARD
        view.own_drawn_card = self.drawn_card if seat == self.turn else i64(NO_CARD)
        return view

    def apply(self, seat: i64, move: i64) -> None:
        showing = self.showing
        self.actions += 1
        if seat != self.turn and move < moves.DRAW:
            showing.jump_ins = (*showing.jump_ins, showing.history.size)
        showing.note(seat, move)
        exposed, showing.exposed = showing.exposed, NOBODY
        is_stuck = move == moves.PASS and self.drawn_card == NO_CARD
        showing.stuck_passes = showing.stuck_passes + 1 if is_stuck else i64(0)
        if move < moves.DRAW:
            self._play(seat, move)
        elif move == moves.DRAW:
            self._draw(seat)
        elif move == moves.PASS:
            self._pass(seat)
        elif move == moves.CHALLENGE:
            self._challenge(seat)
        elif move == moves.CATCH:
            self._take(exposed, 2)
        if move < moves.LAST and self.drawn_card == NO_CARD:
            self.turns_ended += 1
        if showing.rules.no_mercy and bits.size(showing.in_hand) == 1 and not self.is_over():
            self._end(bits.lowest(showing.in_hand))

    def gains(self) -> list[int]:
        contenders = self.showing.in_hand if self.is_blocked else bits.only(self.winner)
        return winner_takes(self.points(), self.winner, contenders)

    def _play(self, seat: i64, move: i64) -> None:
        showing, holding = self.showing, self.holdings[seat]
        card, choice = moves.card_of(move), moves.choice_of(move)
        moves_hands = showing.rules.seven_zero and self.view(seat).moves_hands(card)
        holding.remove(card)
        showing.discards.add(card)
        self.drawn_card = NO_CARD
        self.was_bluff = holding.kinds & of_colour(showing.colour) != 0
        showing.counts[seat] = holding.size
        showing.top = card
        showing.colour = moves.colour_left_by(move)
        showing.caller = seat if card >= WILD else i64(NOBODY)
        if holding.size == 0:
            showing.debt += cards_owed_for(card)
            if showing.debt:
                self._pay_debt(showing.after(seat))
            self._end(seat)
            return
        if moves_hands:
            self._pass_hands(seat, bits.only(seat) | bits.only(choice - 1) if choice else 0)
        elif holding.size == 1 and not move & moves.CALL:
            showing.exposed = seat
        self._take_effect(seat)

    def _take_effect(self, player: i64) -> None:
        """Moves the turn on from the player of the top card."""
        showing = self.showing
        top = showing.top
        if NUMBERS >> top & 1:
            self.turn = showing.after(player)
            return
        symbol = face(top)
        if symbol == REVERSE:
            showing.direction = -showing.direction
        self.turn = showing.after(player)
        showing.debt += cards_owed_for(top)
        if showing.debt:
            if showing.rules.answers(top) == 0 and not showing.rules.may_challenge(top):
                self._pay_debt(self.turn)
                self.turn = showing.after(self.turn)
        elif symbol == SKIP or (symbol == REVERSE and bits.size(showing.in_hand) == 2):
            showing.note(self.turn, moves.SKIPPED)
            self.turn = showing.after(self.turn)

    def _pass_hands(self, player: i64, pair: i64) -> None:
        """Swaps the hands of a pair of seats. With no pair, every hand goes on to the next seat."""
        showing = self.showing
        way = moves.HANDS_GO_LEFT if showing.direction == 1 else moves.HANDS_GO_RIGHT
        seats = pair or showing.in_hand
        showing.note(player, way, seats)
        ring = moves.ring_of(moves.step(player, way, seats))
        passed = [self.holdings[seat] for seat in ring]
        for index, seat in enumerate(ring):
            self.holdings[seat] = passed[index - 1]
            showing.counts[seat] = passed[index - 1].size

    def _draw(self, seat: i64) -> None:
        showing = self.showing
        if showing.debt:
            self._pay_debt(seat)
            self.turn = showing.after(seat)
            return
        followers = showing.followers()
        card = self._take_one(seat)
        taken: i64 = 1
        while showing.rules.draw_til_playable and self.showing.has_card():
            if followers & bits.only(card):
                break
            card = self._take_one(seat)
            taken += 1
        self._finish_taking(seat, taken)
        if followers & bits.only(card) and showing.is_in(seat):
            self.drawn_card = card
        else:
            self.turn = showing.after(seat)

    def _pass(self, seat: i64) -> None:
        in_hand = self.showing.in_hand
        self.drawn_card = NO_CARD
        self.turn = self.showing.after(seat)
        if self.showing.stuck_passes == bits.size(in_hand):
            self.is_blocked = True
            self._end(lowest_count(self.points(), in_hand))

    def _challenge(self, seat: i64) -> None:
        showing = self.showing
        showing.note(showing.caller, moves.GUILTY if self.was_bluff else moves.INNOCENT)
        if self.was_bluff:
            self._pay_debt(showing.caller)
        else:
            showing.debt += 2
            self._pay_debt(seat)
            self.turn = showing.after(seat)

    def _pay_debt(self, seat: i64) -> None:
        self._take(seat, self.showing.debt)
        self.showing.debt = 0

    def _take(self, seat: i64, owed: i64) -> None:
        taken: i64 = 0
        while taken < owed and self.showing.has_card():
            self._take_one(seat)
            taken += 1
        self._finish_taking(seat, taken)

    def _take_one(self, seat: i64) -> i64:
        showing = self.showing
        if showing.stock == 0:
            self.stock = self.stock.recycle(showing)
            showing.note(seat, moves.RECYCLE)
        card = self.stock.take(showing)
        self.holdings[seat].add(card)
        return card

    def _finish_taking(self, seat: i64, taken: i64) -> None:
        showing, size = self.showing, self.holdings[seat].size
        showing.counts[seat] = size
        showing.note(seat, moves.TAKES, taken)
        if showing.rules.no_mercy and size >= KNOCK_OUT_SIZE:
            showing.in_hand ^= bits.only(seat)
            showing.note(seat, moves.OUT)

    def _end(self, winner: i64) -> None:
        self.winner = winner
        self.turn = NOBODY
        self.showing.exposed = NOBODY
