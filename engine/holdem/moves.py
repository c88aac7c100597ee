"""Moves as integers. A raise is `RAISE` plus the amount that it is to."""

from __future__ import annotations

from typing import Final

from engine.errors import IllegalError, MalformedError, quoted

FOLD: Final = 0
CHECK: Final = 1
CALL: Final = 2
RAISE: Final = 3
MAX_DIGITS: Final = 15
"""The most digits in an amount, so that a move fits a machine word."""

_WORDS: Final = ["fold", "check", "call"]


def spell(move: int) -> str:
    return _WORDS[move] if move < RAISE else f"raise {move - RAISE}"


def parse(text: str) -> int:
    words = text.lower().split()
    if len(words) == 1 and words[0] in _WORDS:
        return _WORDS.index(words[0])
    if len(words) != 2 or words[0] != "raise" or not (words[1].isascii() and words[1].isdigit()):
        raise MalformedError(
            f"Unknown move {quoted(text)}. Moves look like: fold, check, call, raise 300."
        )
    digits = words[1].lstrip("0") or "0"
    if len(digits) > MAX_DIGITS:
        raise IllegalError("Nobody has that many chips.")
    return RAISE + int(digits)
