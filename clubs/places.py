from collections.abc import Callable, Iterable
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")


def placed(rows: Iterable[T], merit: Callable[[T], tuple[float, ...]]) -> list[tuple[int, T]]:
    """Sorts the best first, and numbers them from 1. Equals share a place.

    >>> placed(["bo", "ada", "cy", "e"], lambda name: (len(name),))
    [(1, 'ada'), (2, 'bo'), (2, 'cy'), (4, 'e')]
    """
    found: list[tuple[int, T]] = []
    for _, equals in groupby(sorted(rows, key=merit, reverse=True), merit):
        place = len(found) + 1
        found += [(place, row) for row in equals]
    return found
