"""Deduces what each seat may hold from the moves so far, and deals hidden cards to fit."""

from __future__ import annotations

from typing import Final

from engine import bits
from engine.chance import Mulberry32
from engine.native import append, i64, vec
from engine.quickdeal import imagined_shuffler
from engine.shedding.stock import Stock

ANY_CARD: Final = 0x3FFFFFFFFFFFFF
RANDOM_TRIES: Final = 12


class Guess:
    def __init__(self, counts: list[int]) -> None:
        self.hands = [[ANY_CARD] * count for count in counts]
        """For each card that a seat holds, oldest first, the kinds that it could be."""
        self.in_stock = ANY_CARD

    def takes(self, seat: int, count: int) -> None:
        self.hands[seat] += [self.in_stock] * count

    def lacks(self, seat: int, kinds: int) -> None:
        self.hands[seat] = [could_be & ~kinds for could_be in self.hands[seat]]

    def plays(self, seat: int, card: int) -> None:
        hand = self.hands[seat]
        fitting = [index for index, could_be in enumerate(hand) if could_be >> card & 1]
        if fitting:
            del hand[fitting[0]]
        else:
            # The guess was wrong: the seat must have drawn by choice. Forget it all.
            self.hands[seat] = [ANY_CARD] * (len(hand) - 1)


class Dealer:
    """Deals the cards that one seat has not seen to its rivals and the stock."""

    def __init__(self, guess: Guess, seat: int, unseen: list[int]) -> None:
        places = [
            (int(bits.size(could_be)), rival, could_be)
            for rival, hand in enumerate(guess.hands)
            for could_be in hand
            if rival != seat
        ]
        places.sort()  # Fill the most constrained places first, while cards that fit them remain.
        self.owners = vec[i64]([place[1] for place in places])
        self._could_be = vec[i64]([place[2] for place in places])
        self._unseen = vec[i64](unseen)

    def deal(self, chance: Mulberry32) -> tuple[vec[i64], Stock]:
        """A card for each of `owners`, and the stock."""
        cards, dealt = self._unseen[:], vec[i64](capacity=len(self.owners))
        left: i64 = len(cards)
        for could_be in self._could_be:
            index = _pick(cards, left, could_be, chance)
            dealt = append(dealt, cards[index])
            left -= 1
            cards[index] = cards[left]
        stock, shuffler = cards[:left], imagined_shuffler(chance)
        shuffler.mix(stock)
        return dealt, Stock(stock, shuffler)


def _pick(cards: vec[i64], among: i64, could_be: i64, chance: Mulberry32) -> i64:
    """The index of a card that fits, or of any card if none does."""
    index: i64 = 0
    for attempt in range(RANDOM_TRIES + among):
        index = chance.below(among) if attempt < RANDOM_TRIES else (index + 1) % among
        if could_be >> cards[index] & 1:
            break
    return index
