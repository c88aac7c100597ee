"""Redeals a hand of a shedding game, by swapping a known bot's card for one in the stock.

A swap stands if the hand, played again from the changed shuffle, looks the same to everybody else.
This is the Metropolis method. It starts from the real deal, so it needs no time to settle.
"""

from __future__ import annotations

from typing import cast

from engine import bits
from engine.chance import Mulberry32
from engine.fairdeal import Shuffler
from engine.game import Bot
from engine.luck.redeal import Opening, Redealer
from engine.native import extend, i64, mypyc_attr, vec
from engine.quickdeal import imagined_shuffler
from engine.shedding.hand import SheddingHand
from engine.shedding.stock import Stock


@mypyc_attr(acyclic=True)
class Shuffle:
    """The order in which one shuffle left its cards. The top card is the last."""

    def __init__(self, cards: vec[i64]) -> None:
        self.cards = cards

    def swap(self, one: i64, other: i64) -> None:
        cards = self.cards
        cards[one], cards[other] = cards[other], cards[one]


@mypyc_attr(acyclic=True)
class NotingShuffler(Shuffler):
    def __init__(self, real: Shuffler, shuffles: list[Shuffle]) -> None:
        super().__init__(real.bot_key)
        self._real = real
        self._shuffles = shuffles

    def mix(self, cards: vec[i64]) -> None:
        self._real.mix(cards)
        self._shuffles.append(Shuffle(cards[:]))

    def copy(self) -> NotingShuffler:
        return NotingShuffler(self._real.copy(), self._shuffles)


@mypyc_attr(acyclic=True)
class RepeatingShuffler(Shuffler):
    def __init__(self, shuffles: list[Shuffle], done: i64) -> None:
        super().__init__(0)
        self._shuffles = shuffles
        self._done: i64 = done

    def mix(self, cards: vec[i64]) -> None:
        # A hand that has strayed from the real one may ask for a shuffle that never happened.
        if self._done < len(self._shuffles):
            order = self._shuffles[self._done].cards
            if len(order) == len(cards):
                for index in range(len(cards)):
                    cards[index] = order[index]
        self._done += 1

    def copy(self) -> RepeatingShuffler:
        return RepeatingShuffler(self._shuffles, self._done)


@mypyc_attr(acyclic=True)
class Moment:
    """One position of the real hand, and the action that was taken in it."""

    def __init__(self, outline: i64, due_seat: i64, due_move: i64, cards: list[list[int]]) -> None:
        self.outline: i64 = outline
        self.due_seat: i64 = due_seat
        self.due_move: i64 = due_move
        self.cards = cards
        """What each seat holds whose strategy is not known."""
        self.seat: i64 = 0
        self.move: i64 = 0


class SheddingRedealer(Redealer):
    def __init__(self, opening: Opening, shuffler: Shuffler, known: list[Bot | None]) -> None:
        real_shuffles: list[Shuffle] = []
        super().__init__(opening, NotingShuffler(shuffler, real_shuffles), known)
        real = cast(SheddingHand, self.hand)
        self._opening = opening
        self._real = real
        self._real_shuffles = real_shuffles
        self._bots = [seat for seat, bot in enumerate(known) if bot is not None]
        self._others = [seat for seat, bot in enumerate(known) if bot is None]
        self._moments: list[Moment] = []
        self._seen: i64 = 0
        """The kinds of card that the other seats have held."""

        # Wilds that came up before the first upcard went under the stock, and must stay there.
        pack, table = real_shuffles[0].cards, real.table()
        first_dealt: i64 = len(pack) - sum(list(table.dealt))
        upcard: i64 = first_dealt - 1
        while pack[upcard] != table.top:
            upcard -= 1
        self._upcard: i64 = upcard
        self._first_dealt: i64 = first_dealt

        self._imagined = real
        self._shuffles = real_shuffles
        self._held: i64 = 0
        self._buried = vec[i64]()
        self._undrawn: i64 = 0
        self._tries: i64 = 0
        self._note_moment()

    def follow(self, seat: i64, move: i64) -> None:
        moment = self._moments[-1]
        moment.seat, moment.move = seat, move
        self._real.apply(seat, move)
        self._note_moment()

    def begin(self) -> None:
        real, table = self._real, self._real.table()
        latest = self._real_shuffles[-1].cards
        self._shuffles = [*self._real_shuffles[:-1], Shuffle(latest[:])]
        buried = 0 if table.was_recycled else int(self._first_dealt - 1 - self._upcard)
        self._buried = vec[i64](real.stock.left(table)[:buried])
        self._undrawn = table.stock - len(self._buried)
        self._accept(real)
        held = sum([int(table.counts[seat]) for seat in self._bots])
        # So many tries pick one of the bots' cards about once.
        can_swap = held > 0 and self._undrawn > 0
        self._tries = 1 + (len(latest) - self._undrawn) // held if can_swap else 0

    def redeal(self, chance: Mulberry32) -> SheddingHand:
        for _ in range(self._tries):
            self._try_swap(chance)
        cards, shuffler = self._shuffles[-1].cards[: self._undrawn], imagined_shuffler(chance)
        shuffler.mix(cards)
        hand = cast(SheddingHand, self._imagined.copy())
        hand.stock = Stock(extend(self._buried[:], cards), shuffler)
        return hand

    def _try_swap(self, chance: Mulberry32) -> None:
        shuffle = self._shuffles[-1]
        drawn = self._undrawn + chance.below(len(shuffle.cards) - self._undrawn)
        card = shuffle.cards[drawn]
        was_turned_up = len(self._shuffles) == 1 and self._upcard <= drawn < self._first_dealt
        if was_turned_up or not self._held >> card & 1:
            return
        undrawn = chance.below(self._undrawn)
        shuffle.swap(drawn, undrawn)
        hand = self._play_again(self._seen >> card & 1 == 1)
        if hand is None:
            shuffle.swap(drawn, undrawn)
        else:
            self._accept(hand)

    def _accept(self, hand: SheddingHand) -> None:
        self._imagined = hand
        self._held = 0
        for seat in self._bots:
            self._held |= bits.collect(vec[i64](hand.cards_of(seat)))

    def _play_again(self, checks_cards: bool) -> SheddingHand | None:
        """The hand that the changed shuffle gives, or None if anybody could tell the difference.

        Checking the other seats' cards is slow, and needed only if one held the swapped kind.
        """
        hand = cast(SheddingHand, self._opening.deal(RepeatingShuffler(self._shuffles, 0)))
        now = self._moments[-1]
        for moment in self._moments:
            if _outline(hand) != moment.outline:
                return None
            seat, move = self.due(hand)
            if seat != moment.due_seat or move != moment.due_move:
                return None
            if checks_cards and self._others_cards(hand) != moment.cards:
                return None
            if moment is not now:
                hand.apply(moment.seat, moment.move)
        history, real_history = hand.table().history.items(), self._real.table().history.items()
        for index in range(len(history)):
            if history[index] != real_history[index]:
                return None
        return hand

    def _note_moment(self) -> None:
        cards = self._others_cards(self._real)
        for held in cards:
            self._seen |= bits.collect(vec[i64](held))
        seat, move = self.due(self._real)
        self._moments.append(Moment(_outline(self._real), seat, move, cards))

    def _others_cards(self, hand: SheddingHand) -> list[list[int]]:
        return [hand.cards_of(seat) for seat in self._others]


def _outline(hand: SheddingHand) -> i64:
    """Enough of the public state to notice at once that a hand has strayed."""
    table = hand.table()
    return table.history.size << 16 | table.stock << 8 | (hand.turn + 1)
