"""Sorts hole cards into buckets. The solver plays all the hands of a bucket alike.

The tables of `solver@1` are laid out by these buckets, so they must not change.

>>> from engine.pack import STANDARD_PACK
>>> def cards(text):
...     return [STANDARD_PACK.parse_card(word) for word in text.split()]
>>> flop = Board(cards("Kh 8h 3c"))
>>> flop.bucket(card_set(cards("Ks Qd"))) == flop.bucket(card_set(cards("Kd Qc")))
True
>>> flop.bucket(card_set(cards("5h 4h"))) == flop.bucket(card_set(cards("5s 4s")))
False
"""

from __future__ import annotations

from typing import Final

from engine import bits
from engine.holdem.strength import ACE, ALL_RANKS, card_set, strength
from engine.native import i64, vec

_EARLY_CUTS: Final = [10, 20, 30, 38, 46, 54, 61, 68, 74, 80, 85, 89, 93, 96, 98]
_RIVER_CUTS: Final = [8, 16, 24, 32, 40, 47, 54, 60, 66, 72, 77, 81, 85, 88, 91, 94, 96, 98, 99]
"""Where each level of strength starts, as the percentage of holdings that a hand beats."""
_EARLY_LEVELS: Final = bytes([sum([n >= cut for cut in _EARLY_CUTS]) for n in range(100)])
_RIVER_LEVELS: Final = bytes([sum([n >= cut for cut in _RIVER_CUTS]) for n in range(100)])

_PLAIN: Final = 0
_PAIRED: Final = 1
_CONNECTED: Final = 2
_TEXTURES: Final = 3
_DRAWS: Final = 4
_EARLY_BUCKETS: Final = (len(_EARLY_CUTS) + 1) * _TEXTURES * _DRAWS
BUCKETS: Final = [169, _EARLY_BUCKETS, _EARLY_BUCKETS, (len(_RIVER_CUTS) + 1) * _TEXTURES]
"""How many buckets each street has."""


class Board:
    """The shared cards of one street, with the strength of every holding beside them."""

    def __init__(self, cards: list[int]) -> None:
        self._size: i64 = len(cards)
        self._cards: i64 = card_set(cards)
        self._texture: i64 = _texture(self._cards)
        self._straight_gaps: i64 = _straight_gaps(_ranks(self._cards))
        self._strengths = vec[i64](sorted(_all_strengths(self._cards)) if cards else [])

    def bucket(self, hole: i64) -> i64:
        """The bucket of two hole cards, which are given as a `card_set`."""
        if self._size == 0:
            return _starting_hand(hole)
        worth = strength(self._cards | hole)
        # A tie counts as half.
        beaten = self._weaker_than(worth) + self._weaker_than(worth + 1)
        percent: i64 = 50 * beaten // len(self._strengths)
        if self._size == 5:
            return self._texture + _TEXTURES * i64(_RIVER_LEVELS[percent])
        level: i64 = _EARLY_LEVELS[percent]
        return self._texture + _TEXTURES * (self._draw(hole) + _DRAWS * level)

    def _weaker_than(self, worth: i64) -> i64:
        low: i64 = 0
        high: i64 = len(self._strengths)
        while low < high:
            middle: i64 = (low + high) >> 1
            if self._strengths[middle] < worth:
                low = middle + 1
            else:
                high = middle
        return low

    def _draw(self, hole: i64) -> i64:
        """From 0 for no draw to 3 for a double one, by a rough count of outs."""
        shared, held = _ranks(self._cards), _ranks(hole)
        outs: i64 = 4 * bits.size(_straight_gaps(shared | held) & ~self._straight_gaps)
        outs += self._flush_outs(hole)
        while held:
            if held & -held > shared:
                outs += 1  # An overcard.
            held &= held - 1
        return i64(0) if outs < 3 else i64(1) if outs < 8 else i64(2) if outs < 12 else i64(3)

    def _flush_outs(self, hole: i64) -> i64:
        outs: i64 = 0
        for suit in range(i64(4)):
            held = _in_suit(hole, suit)
            count = bits.size(held | _in_suit(self._cards, suit))
            if held and count == 4:
                # A single low card often makes the second-best flush.
                return i64(9) if bits.size(held) == 2 or held >> (ACE - 3) else i64(4)
            if held and count == 3 and self._size == 3:
                outs = bits.size(held)
        return outs


def _starting_hand(hole: i64) -> i64:
    """A place in the usual 13 by 13 chart, with suited hands on one side of the pairs."""
    first, second = bits.lowest(hole), bits.lowest(hole & (hole - 1))
    high, low = max(first % 13, second % 13), min(first % 13, second % 13)
    return 13 * high + low if first // 13 == second // 13 else 13 * low + high


def _all_strengths(board: i64) -> list[int]:
    found: list[int] = []
    for first in range(i64(52)):
        for second in range(first):
            hole = bits.only(first) | bits.only(second)
            if not hole & board:
                found.append(strength(board | hole))
    return found


def _texture(board: i64) -> i64:
    """A board is connected if it has three cards of a suit, or four of a straight."""
    for suit in range(i64(4)):
        if bits.size(_in_suit(board, suit)) >= 3:
            return _CONNECTED
    if _straight_gaps(_ranks(board)):
        return _CONNECTED
    return _PAIRED if bits.size(_ranks(board)) < bits.size(board) else _PLAIN


def _straight_gaps(ranks: i64) -> i64:
    """One bit for each rank that would fill a straight. An ace also counts as low."""
    ladder: i64 = ranks << 1 | ranks >> ACE
    gaps: i64 = 0
    run: i64 = 0b11111
    for _ in range(i64(10)):
        missing = run & ~ladder
        if not missing & (missing - 1):
            gaps |= missing
        run <<= 1
    return gaps


def _ranks(cards: i64) -> i64:
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & ALL_RANKS


def _in_suit(cards: i64, suit: i64) -> i64:
    return cards >> 13 * suit & ALL_RANKS
