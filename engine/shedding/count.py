"""Scores a finished hand. `contenders` is a bit set of seats."""

from __future__ import annotations

from engine import bits
from engine.game import NOBODY
from engine.native import i64, vec


def lowest_count(points: vec[i64], contenders: i64) -> i64:
    """The contender with the fewest card points, or NOBODY on a tie."""
    best, is_tied = bits.lowest(contenders), False
    while contenders := contenders & (contenders - 1):
        seat = bits.lowest(contenders)
        if points[seat] <= points[best]:
            best, is_tied = seat, points[seat] == points[best]
    return i64(NOBODY) if is_tied else best


def winner_takes(points: vec[i64], winner: i64, contenders: i64) -> list[int]:
    """The winner scores the difference to each contender, and any other hand in full."""
    gains = [0 for _ in points]
    if winner != NOBODY:
        total: i64 = 0
        for counted in points:
            total += counted
        gains[winner] = int(total - points[winner] * bits.size(contenders))
    return gains
