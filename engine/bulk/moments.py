"""Sums and sums of products, from which any mean, ratio or difference gets its interval."""

from __future__ import annotations

from typing import Final

from engine.native import i64, vec


class Moments:
    """Accumulates the sums of each column, and of each pair of columns multiplied, row by row.

    The values are whole numbers. They are held as floats because a number of chips, squared, can
    overflow a machine word. Floats are exact below 2**53.

    >>> moments = Moments(1)
    >>> for value in (3, 4):
    ...     moments.add(0, value)
    ...     moments.end_row()
    >>> moments.sums(), moments.products()
    ([7], [25])
    """

    def __init__(self, width: i64) -> None:
        self._width: i64 = width
        self._row: Final = vec[float]([0.0] * width)
        self._sums: Final = vec[float]([0.0] * width)
        self._products: Final = vec[float]([0.0] * (width * (width + 1) // 2))

    def add(self, column: i64, amount: i64) -> None:
        self._row[column] += float(amount)

    def end_row(self) -> None:
        row, sums, products = self._row, self._sums, self._products
        at: i64 = 0
        for i in range(self._width):
            value = row[i]
            if value != 0.0:
                sums[i] += value
                for j in range(i + 1):
                    products[at + j] += value * row[j]
            at += i + 1
        for i in range(self._width):
            row[i] = 0.0

    def sums(self) -> list[int]:
        return [int(total) for total in self._sums]

    def products(self) -> list[int]:
        """The sums of products, as the lower triangle of their matrix, row by row."""
        return [int(total) for total in self._products]
