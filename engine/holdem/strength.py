"""The hand evaluator. It takes cards as a bit set: 13 bits a suit, each from the two up."""

from __future__ import annotations

from typing import Final

from engine.native import i64

HIGH_CARD: Final = 0
PAIR: Final = 1
TWO_PAIR: Final = 2
TRIPS: Final = 3
STRAIGHT: Final = 4
FLUSH: Final = 5
FULL_HOUSE: Final = 6
QUADS: Final = 7
STRAIGHT_FLUSH: Final = 8

ACE: Final = 12
ALL_RANKS: Final = 0x1FFF
_SIZES: Final = bytes([ranks.bit_count() for ranks in range(ALL_RANKS + 1)])


def rank_of(card: int) -> int:
    """A card's poker rank, from 0 for a two to 12 for an ace. In the pack, the ace comes first."""
    return ((card >> 2) + ACE) % 13


_BITS: Final = [1 << (13 * (card & 3) + rank_of(card)) for card in range(52)]


def card_set(cards: list[int]) -> i64:
    found: i64 = 0
    for card in cards:
        bit: i64 = _BITS[card]
        found |= bit
    return found


def strength(cards: i64) -> i64:
    """The worth of the best five of up to seven cards. More wins, and equals tie.

    It is `category << 26 | the ranks that make the hand << 13 | the kickers`.
    """
    c: i64 = cards & ALL_RANKS
    d: i64 = cards >> 13 & ALL_RANKS
    h: i64 = cards >> 26 & ALL_RANKS
    s: i64 = cards >> 39
    # Seven cards with a flush among them have no room for a full house or quads.
    if _SIZES[c] > 4 or _SIZES[d] > 4 or _SIZES[h] > 4 or _SIZES[s] > 4:
        return _flush(c if _SIZES[c] > 4 else d if _SIZES[d] > 4 else h if _SIZES[h] > 4 else s)
    ranks: i64 = c | d | h | s
    twice: i64 = c & d | h & s | (c | d) & (h | s)
    thrice: i64 = c & d & (h | s) | h & s & (c | d)
    if thrice:
        quads: i64 = c & d & h & s
        if quads:
            return QUADS << 26 | quads << 13 | _highest(ranks ^ quads, 1)
        trips = _highest(thrice, 1)
        if twice != trips:
            return FULL_HOUSE << 26 | trips << 13 | _highest(twice ^ trips, 1)
    if _SIZES[ranks] > 4:
        run = _best_run(ranks)
        if run:
            return STRAIGHT << 26 | run << 13
    if thrice:
        return TRIPS << 26 | thrice << 13 | _highest(ranks ^ thrice, 2)
    if _SIZES[twice] > 1:
        pairs = _highest(twice, 2)
        return TWO_PAIR << 26 | pairs << 13 | _highest(ranks ^ pairs, 1)
    if twice:
        return PAIR << 26 | twice << 13 | _highest(ranks ^ twice, 3)
    return HIGH_CARD << 26 | _highest(ranks, 5)


def category(worth: i64) -> i64:
    return worth >> 26


def _flush(ranks: i64) -> i64:
    run = _best_run(ranks)
    return STRAIGHT_FLUSH << 26 | run << 13 if run else FLUSH << 26 | _highest(ranks, 5) << 13


def _best_run(ranks: i64) -> i64:
    """One bit for the best straight, higher for a higher one, or 0. An ace also counts as low."""
    ladder: i64 = ranks << 1 | ranks >> ACE
    runs: i64 = ladder & ladder >> 1 & ladder >> 2 & ladder >> 3 & ladder >> 4
    return _highest(runs, 1) if runs else i64(0)


def _highest(ranks: i64, count: i64) -> i64:
    while _SIZES[ranks] > count:
        ranks &= ranks - 1
    return ranks
