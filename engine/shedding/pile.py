"""An append-only list of integers, for the discards and for a hand's history."""

from __future__ import annotations

from typing import Final

from engine.native import extend, i64, mypyc_attr, vec

_BLANK: Final = vec[i64]([0] * 58)
"""The largest buffer that Python's fast small-object allocator serves."""


@mypyc_attr(acyclic=True, free_list_len=1)
class Pile:
    """Compiled, `add` is several times quicker than appending to a `vec`."""

    def __init__(self, room: vec[i64], size: i64) -> None:
        self._buffer = room
        self.size: i64 = size

    def add(self, item: i64) -> None:
        size = self.size
        if size >= len(self._buffer):
            self._grow()
        self._buffer[size] = item
        self.size = size + 1

    def items(self) -> vec[i64]:
        """Oldest first."""
        return self._buffer[: self.size]

    def copy(self) -> Pile:
        return Pile(self._buffer[:], self.size)

    def become(self, other: Pile) -> None:
        """Replaces the items with a copy of the other pile's."""
        self._buffer, self.size = other._buffer[:], other.size

    def _grow(self) -> None:
        self._buffer = extend(self._buffer, _BLANK)


def new_pile() -> Pile:
    return Pile(_BLANK[:], 0)


def pile_of(items: vec[i64]) -> Pile:
    pile = new_pile()
    for item in items:
        pile.add(item)
    return pile
