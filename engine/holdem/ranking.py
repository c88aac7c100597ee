"""Where a seat's cards rank among all the cards that it might have held, in thousandths.

0 is the best hand, and 1000 the worst. Stored matches replay against `hard@1`, which uses these
ranks, so they must not change.
"""

from __future__ import annotations

from typing import Final

from engine import bits
from engine.holdem.strength import (
    ACE,
    ALL_RANKS,
    FLUSH,
    STRAIGHT,
    card_set,
    category,
    rank_of,
    strength,
)
from engine.native import append, i64, vec

ALL: Final = 1000
_ONE_RANK: Final = 1 | 1 << 13 | 1 << 26 | 1 << 39
"""The four twos, as a set. Shifted left by a rank, it is the four cards of that rank."""


def _points(high: int, low: int, is_suited: bool) -> int:
    """Follows a hand's chance at a showdown, with a little extra for pairs and for suits."""
    if high == low:
        return 345 + 30 * high
    connected = 5 * max(0, 4 - (high - low))
    return 66 + 21 * high + 12 * low + connected + 20 * (high == ACE) + 35 * is_suited


def _starting_ranks() -> dict[int, int]:
    """For each number of points, the share of the 1,326 starting hands that have more."""
    dealt: list[int] = []
    for high in range(13):
        dealt += [_points(high, high, False)] * 6
        for low in range(high):
            dealt += [_points(high, low, True)] * 4 + [_points(high, low, False)] * 12
    dealt.sort(reverse=True)
    return {points: ALL * dealt.index(points) // len(dealt) for points in set(dealt)}


_STARTING_RANKS: Final = _starting_ranks()


def starting_rank(cards: list[int]) -> int:
    """
    >>> from engine.pack import STANDARD_PACK
    >>> for hand in ("As Ah", "Ks 9h", "3s 2h"):
    ...     print(starting_rank([STANDARD_PACK.parse_card(card) for card in hand.split()]))
    0
    236
    990
    """
    first, second = rank_of(cards[0]), rank_of(cards[1])
    is_suited = cards[0] & 3 == cards[1] & 3
    return _STARTING_RANKS[_points(max(first, second), min(first, second), is_suited)]


_EQUITIES: Final = (
    (0, 830),
    (50, 675),
    (100, 635),
    (200, 592),
    (500, 487),
    (1000, 360),
    (2000, 315),
    (5000, 275),
)
"""Points on a curve: a hand's rank in thousandths of the range's width, and its equity."""


def equity(rank: int, width: int) -> int:
    """Roughly a starting hand's share of a showdown against the best `width` of all hands."""
    place = ALL * rank // width
    for index in range(1, len(_EQUITIES)):
        (start, higher), (end, lower) = _EQUITIES[index - 1], _EQUITIES[index]
        if place < end:
            return higher - (higher - lower) * (place - start) // (end - start)
    return _EQUITIES[-1][1]


def beaten_and_tied(cards: list[int], board: list[int]) -> tuple[int, int]:
    """The shares of a rival's possible hands that beat these cards on this board, and that tie."""
    shared = card_set(board)
    held = shared | card_set(cards)
    worth = strength(held)
    groups = _groups_of_equal_cards(held, shared)
    better: i64 = 0
    equal: i64 = 0
    total: i64 = 0
    count: i64 = len(groups)
    for first in range(count):
        one = groups[first]
        for second in range(first, count):
            other = one & one - 1 if first == second else groups[second]
            ways = bits.size(one) * bits.size(other) >> (i64(1) if first == second else i64(0))
            theirs = strength(shared | one & -one | other & -other)
            total += ways
            if theirs > worth:
                better += ways
            elif theirs == worth:
                equal += ways
    # Rounded up, so that only a hand that nothing beats has 0.
    return (ALL * better + total - 1) // total, ALL * equal // total


def drawing_outs(cards: list[int], board: list[int]) -> int:
    """About how many cards would give these a straight or a flush that the board has not."""
    shared = card_set(board)
    held = shared | card_set(cards)
    if len(board) == 5 or category(strength(held)) >= STRAIGHT:
        return 0
    outs: i64 = 0
    flush_cards: i64 = 0
    for suit in range(i64(4)):
        suited: i64 = i64(ALL_RANKS) << 13 * suit
        if bits.size(held & suited) == 4 and bits.size(shared & suited) < 4:
            flush_cards = suited
            outs = 9 if bits.size(shared & suited) == 2 else 6
    for rank in range(i64(13)):
        unseen: i64 = i64(_ONE_RANK) << rank & ~held & ~flush_cards
        card = unseen & -unseen
        kind = category(strength(held | card))
        if STRAIGHT <= kind < FLUSH and kind > category(strength(shared | card)):
            outs += bits.size(unseen)
    return outs


def _groups_of_equal_cards(held: i64, shared: i64) -> vec[i64]:
    """The unseen cards by rank. Those of a suit that could make a flush are kept apart."""
    flush_cards: i64 = 0
    for suit in range(i64(4)):
        suited: i64 = i64(ALL_RANKS) << 13 * suit
        if bits.size(shared & suited) >= 3:
            flush_cards = suited
    groups = vec[i64]()
    for rank in range(i64(13)):
        unseen: i64 = i64(_ONE_RANK) << rank & ~held
        if unseen & flush_cards:
            groups = append(groups, unseen & flush_cards)
        if unseen & ~flush_cards:
            groups = append(groups, unseen & ~flush_cards)
    return groups
