"""What the standard pack's cards mean in Crazy Eights. A set of cards is a bit set."""

from __future__ import annotations

from typing import Final

from engine import bits
from engine.native import i64

EIGHT: Final = 7
EIGHTS: Final = 0xF0000000
ACES: Final = 0xF
TWOS: Final = 0xF0
QUEENS: Final = 0xF00000000000
CLUBS: Final = 0x1111111111111
SUIT_WORDS: Final = ("club", "diamond", "heart", "spade")


def is_eight(card: i64) -> bool:
    return card >> 2 == EIGHT


def of_suit(suit: i64) -> i64:
    clubs: i64 = CLUBS
    return clubs << suit


def followers(top: i64, suit: i64) -> i64:
    """The cards that may be played on `top` while `suit` is in play."""
    aces: i64 = ACES
    return of_suit(suit) | aces << (top & ~3) | EIGHTS


def card_points(card: i64) -> i64:
    rank: i64 = card >> 2
    if rank == EIGHT:
        return 50
    return min(rank + 1, i64(10))


def hand_points(cards: i64) -> i64:
    total: i64 = 0
    while cards:
        total += card_points(bits.lowest(cards))
        cards &= cards - 1
    return total
