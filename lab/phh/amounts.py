"""Amounts of money, read exactly and turned into the engine's whole chips."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Final

from engine.errors import MalformedError, quoted

Amount = int | Decimal

MAX_AMOUNT: Final = 10**10
MAX_PLACES: Final = 4
UNKNOWN: Final = Decimal("inf")
_UNKNOWN_CHIPS: Final = 10**15
"""The chips given to an unknown stack. It is more than any bet, so that seat is never all-in."""
NOISE: Final = Decimal("1e-6")
"""Smaller differences are rounding errors of the program that wrote the file: 0.6000000000000001.
"""
_NUMBER: Final = re.compile(
    r"(?=\.?[0-9])([1-9][0-9]{0,2}(,[0-9]{3}){1,6}|[0-9]{0,20})(\.[0-9]{0,40})?(e[+-]?[0-9]{1,2})?"
)


def as_amount(value: object, what: str) -> Amount:
    """Checks an amount. A whole amount is returned as an int, even if it was written as 5.0."""
    if type(value) is int and 0 <= value <= MAX_AMOUNT:
        return value
    if not (isinstance(value, Decimal) and value.is_finite() and 0 <= value <= MAX_AMOUNT):
        shown = str(value)[:40] if isinstance(value, Decimal) else quoted(value)
        raise MalformedError(f"{what} must be a number from 0 to {MAX_AMOUNT:,}, not {shown}.")
    rounded = round(value, MAX_PLACES)
    if abs(value - rounded) > NOISE:
        return value
    return int(rounded) if rounded == int(rounded) else rounded


def parse_amount(word: str) -> Amount:
    if not _NUMBER.fullmatch(word):
        raise MalformedError(f"An amount looks like 1500 or 2.25, not {quoted(word)}.")
    return as_amount(int(word) if word.isdigit() else Decimal(word.replace(",", "")), "An amount")


def is_too_fine(amount: Amount) -> bool:
    """Whether `to_chips` must round it."""
    return amount is not UNKNOWN and amount != round(amount, MAX_PLACES)


def chips_per_unit(amounts: Iterable[Amount]) -> int:
    """1 for a hand in whole chips, 100 for one in cents, and more only if cents are split."""
    fractions = [each for each in amounts if type(each) is not int and each != UNKNOWN]
    if not fractions:
        return 1
    return 100 if all(each * 100 % 1 == 0 for each in fractions) else 10**MAX_PLACES


def to_chips(amount: Amount, scale: int) -> int:
    return _UNKNOWN_CHIPS if amount is UNKNOWN else round(amount * scale)


def from_chips(chips: int, scale: int) -> Amount:
    return chips // scale if chips % scale == 0 else Decimal(chips) / scale
