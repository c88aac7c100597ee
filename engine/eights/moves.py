"""Moves as small integers. A play is `card * 4 + suit`, with the suit that it leaves in play."""

from __future__ import annotations

from typing import Final

from engine.eights.cards import is_eight
from engine.errors import IllegalError, MalformedError, quoted
from engine.native import i64
from engine.pack import STANDARD_PACK

DRAW: Final = 208
PASS: Final = 209
RECYCLE: Final = 210
"""This and those below are not moves. They mark what happened in a hand's history."""
TAKES_ONE: Final = 211
TAKES_TWO: Final = 212
SKIPPED: Final = 213
REVERSED: Final = 214


def play(card: i64, suit: i64) -> i64:
    return card << 2 | suit


def card_of(move: i64) -> i64:
    return move >> 2


def suit_left_by(move: i64) -> i64:
    return move & 3


def cards_taken(what: i64) -> i64:
    """How many cards a step of the history adds to its seat's hand."""
    if what == TAKES_TWO:
        return 2
    return i64(1) if what in (DRAW, TAKES_ONE) else i64(0)


def step(seat: i64, what: i64) -> i64:
    return seat << 8 | what


def seat_of(item: i64) -> i64:
    return item >> 8 & 15


def what_of(item: i64) -> i64:
    return item & 0xFF


def _spell_play(move: int) -> str:
    card = card_of(move)
    named = f" {STANDARD_PACK.suits[suit_left_by(move)]}" if is_eight(card) else ""
    return f"play {STANDARD_PACK.names[card]}{named}"


_MARKS: Final = ["recycle", "takes 1", "takes 2", "skipped", "reversed"]
_TEXTS: Final = [*[_spell_play(move) for move in range(DRAW)], "draw", "pass", *_MARKS]


def spell(move: int) -> str:
    return _TEXTS[move]


_SPELLED_STEPS: Final[list[list[list[int | str]]]] = [
    [[seat, text] for text in _TEXTS] for seat in range(seat_of(-1) + 1)
]


def spell_step(item: i64) -> list[int | str]:
    """Every view repeats the whole history, so all views share these lists. Do not change one."""
    return _SPELLED_STEPS[seat_of(item)][what_of(item)]


_SPELLED_MOVES: Final[dict[str, int]] = {}


def parse(text: str) -> int:
    """A table parses each move twice, and its verdict once more, so the usual spelling is kept."""
    if (known := _SPELLED_MOVES.get(text)) is not None:
        return known
    move = _parse(text)
    _SPELLED_MOVES[spell(move)] = move
    return move


def _parse(text: str) -> int:
    words = text.lower().split()
    if words == ["draw"]:
        return DRAW
    if words == ["pass"]:
        return PASS
    if len(words) not in (2, 3) or words[0] != "play":
        raise MalformedError(
            f"Unknown move {quoted(text)}. Moves look like: play 7s, play 8s h, draw, pass."
        )
    card = STANDARD_PACK.parse_card(words[1])
    suit = STANDARD_PACK.parse_suit(words[2]) if len(words) == 3 else card & 3
    if is_eight(card) != (len(words) == 3):
        raise IllegalError("An eight always names a suit (play 8s h), and no other card does.")
    return play(card, suit)
