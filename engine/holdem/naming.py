"""A shown hand as people read it: the five cards that play, and what they are called."""

from __future__ import annotations

from itertools import combinations
from typing import Final

from engine.holdem.strength import (
    ACE,
    STRAIGHT,
    STRAIGHT_FLUSH,
    card_set,
    category,
    rank_of,
    strength,
)

_RANK_WORDS: Final = "two three four five six seven eight nine ten jack queen king ace"
_SINGULARS: Final = _RANK_WORDS.split()
_PLURALS: Final = [word + ("es" if word == "six" else "s") for word in _SINGULARS]
_PATTERNS: Final = [
    "High card, {top}",
    "Pair of {tops}",
    "Two pair, {tops} and {seconds}",
    "Three of a kind, {tops}",
    "Straight, {top} high",
    "Flush, {top} high",
    "Full house, {tops} full of {seconds}",
    "Four of a kind, {tops}",
    "Straight flush, {top} high",
]


def best_five(cards: list[int]) -> list[int]:
    """The five cards that play, most significant first.

    Between equal cards, the earlier is used.
    """
    worth = strength(card_set(cards))
    fives = [list(each) for each in combinations(cards, 5)]
    five = next(each for each in fives if strength(card_set(each)) == worth)
    ranks = [rank_of(card) for card in five]
    five.sort(key=lambda card: (-ranks.count(rank_of(card)), -rank_of(card)))
    is_wheel = category(worth) in (STRAIGHT, STRAIGHT_FLUSH) and ACE in ranks and 0 in ranks
    return [*five[1:], five[0]] if is_wheel else five


def hand_name(five: list[int]) -> str:
    """The name of cards in the order that `best_five` gives."""
    kind = category(strength(card_set(five)))
    # The fourth card belongs to the lesser part of both two pair and a full house.
    top, second = rank_of(five[0]), rank_of(five[3])
    if kind == STRAIGHT_FLUSH and top == ACE:
        return "Royal flush"
    return _PATTERNS[kind].format(top=_SINGULARS[top], tops=_PLURALS[top], seconds=_PLURALS[second])
