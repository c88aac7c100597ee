"""Rules of thumb for what a seat's cards are worth.

Stored matches replay against `medium@1`, which uses them, so they must not change.
"""

from __future__ import annotations

from typing import Final

from engine import bits
from engine.holdem.strength import (
    FLUSH,
    PAIR,
    STRAIGHT,
    TRIPS,
    card_set,
    category,
    rank_of,
    strength,
)

_PERCENT_PER_OUT: Final = 2


def starting_points(cards: list[int]) -> int:
    """Up to 66, for aces. Ace-king suited is 51, a pair of twos 30 and seven-two 16."""
    first, second = rank_of(cards[0]) + 2, rank_of(cards[1]) + 2
    high, low = max(first, second), min(first, second)
    if high == low:
        return 3 * high + 24
    suited = 3 if cards[0] & 3 == cards[1] & 3 else 0
    big_ace = 4 if high == 14 and low >= 10 else 0
    return 2 * high + low + suited + big_ace + max(0, 4 - (high - low))


def winning_chance(cards: list[int], board: list[int]) -> int:
    """In percent, against one opponent who is willing to play on."""
    to_come = 5 - len(board)
    drawing = _PERCENT_PER_OUT * to_come * _outs(cards, board) if to_come else 0
    made = _made_chance(cards, board)
    return made + (100 - made) * drawing // 100


def _made_chance(cards: list[int], board: list[int]) -> int:
    worth, shared = strength(card_set(cards + board)), strength(card_set(board))
    kind = category(worth)
    if kind == category(shared):
        # If the board alone is a strong hand, the pot is usually split.
        return 10 if kind < STRAIGHT else 45 if worth == shared else 65
    suits = [card & 3 for card in board]
    one_card_makes_a_flush = max([suits.count(suit) for suit in suits]) >= 4
    if kind <= FLUSH and one_card_makes_a_flush:
        return 60 if kind == FLUSH else 25
    if kind >= TRIPS and category(shared) < TRIPS:
        return 74 + 3 * kind
    if kind > PAIR and category(shared) < PAIR:
        return 80
    return _pair_chance(cards, board)


def _pair_chance(cards: list[int], board: list[int]) -> int:
    """The chance for a hand that adds one pair to the board, from how many board ranks beat it."""
    held = [rank_of(card) for card in cards]
    shown = [rank_of(card) for card in board]
    paired = max([rank for rank in held if rank in shown or held[0] == held[1]], default=0)
    above = len({rank for rank in shown if rank > paired})
    kicker = sum(held) - paired
    return 62 + kicker if above == 0 else 45 if above == 1 else 30


def _outs(cards: list[int], board: list[int]) -> int:
    """The unseen cards that would make a straight or better which the board alone would not."""
    held, shared = card_set(cards + board), card_set(board)
    if category(strength(held)) >= STRAIGHT:
        return 0
    outs = 0
    for place in range(52):
        extra = bits.only(place)
        kind = category(strength(held | extra))
        if kind >= STRAIGHT and kind > category(strength(shared | extra)):
            outs += 1
    return outs
