"""The chance that a hand dealt from 52 cards holds an eight, by several independent methods."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, perm


def by_complement(cards: int) -> Fraction:
    """All hands, less those made of the other 48 cards."""
    return 1 - Fraction(comb(48, cards), comb(52, cards))


def by_first_eight(cards: int) -> Fraction:
    """Card by card: the chance that this one is the first eight, summed."""
    total, none_yet = Fraction(0), Fraction(1)
    for left in range(52, 52 - cards, -1):
        total += none_yet * 4 / left
        none_yet *= Fraction(left - 4, left)
    return total


def by_inclusion_and_exclusion(cards: int) -> Fraction:
    """The chance of each eight, less each pair of them, plus each three, less all four."""
    ways = [4, -6, 4, -1]
    return sum(
        (Fraction(way * perm(cards, k), perm(52, k)) for k, way in enumerate(ways, 1)), Fraction(0)
    )


def by_generating_function(cards: int) -> Fraction:
    """Multiplies out a factor for each card, tracking a hand's size and whether it has an eight."""
    hands = {(0, False): 1}
    for is_eight in [True] * 4 + [False] * 48:
        for (size, has_eight), ways in list(hands.items()):
            with_it = (size + 1, has_eight or is_eight)
            hands[with_it] = hands.get(with_it, 0) + ways
    return Fraction(hands[cards, True], hands[cards, True] + hands[cards, False])


ROUTES = {
    "the complement": by_complement,
    "the first eight": by_first_eight,
    "inclusion and exclusion": by_inclusion_and_exclusion,
    "a generating function": by_generating_function,
}


def by_counting() -> tuple[int, int]:
    """The five-card hands with an eight, and all of them."""
    pack = [rank == "8" for rank in "A23456789TJQK" for _suit in "cdhs"]
    hands = Counter(any(hand) for hand in combinations(pack, 5))
    return hands[True], hands.total()
