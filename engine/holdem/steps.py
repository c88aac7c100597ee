"""The steps of a hand's public history, each packed into one integer."""

from __future__ import annotations

from typing import Final

from engine.game import NO_MOVE
from engine.holdem import moves
from engine.pack import STANDARD_PACK

FOLD: Final = 0
CHECK: Final = 1
CALL: Final = 2
BET: Final = 3
RAISE: Final = 4
ANTE: Final = 5
SMALL_BLIND: Final = 6
BIG_BLIND: Final = 7
STRADDLE: Final = 8
RETURN: Final = 9
STREET: Final = 10
"""The step that opens a street. It has no seat, and its amount is the street's number."""

STREETS: Final = ["preflop", "flop", "turn", "river"]
BOARD_SIZES: Final = [0, 3, 4, 5]
_WORDS: Final = [
    "fold",
    "check",
    "call",
    "bet",
    "raise",
    "ante",
    "small blind",
    "big blind",
    "straddle",
    "return",
]
_ALL_IN: Final = 1 << 9


def pack(kind: int, seat: int, amount: int, all_in: bool) -> int:
    return amount << 10 | (_ALL_IN if all_in else 0) | seat << 4 | kind


def kind_of(step: int) -> int:
    return step & 0xF


def seat_of(step: int) -> int:
    return step >> 4 & 0x1F


def amount_of(step: int) -> int:
    return step >> 10


def move_of(step: int) -> int:
    """The move that made this step, or NO_MOVE if it was nobody's choice."""
    kind = kind_of(step)
    if kind > RAISE:
        return NO_MOVE
    if kind >= BET:
        return moves.RAISE + amount_of(step)
    return [moves.FOLD, moves.CHECK, moves.CALL][kind]


def street_cards(board: list[int], street: int) -> list[int]:
    return board[BOARD_SIZES[street - 1] : BOARD_SIZES[street]]


def spell(step: int, board: list[int]) -> list[int | str | None]:
    """A step as a view's history shows it: [seat, text]."""
    kind, amount = kind_of(step), amount_of(step)
    if kind == STREET:
        cards = STANDARD_PACK.spell(street_cards(board, amount))
        return [None, " ".join([STREETS[amount], *cards])]
    text = f"{_WORDS[kind]} {amount}" if amount else _WORDS[kind]
    return [seat_of(step), f"{text} all-in" if step & _ALL_IN else text]
