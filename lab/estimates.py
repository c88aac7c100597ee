"""Estimates with confidence intervals.

One deal counts as one sample, because the games played from it are not independent.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist

from lab.simulation import Totals

Z = NormalDist().inv_cdf(0.975)
Z_FOR_POWER = NormalDist().inv_cdf(0.8)
FEWEST_DEALS = 30
"""With fewer deals the normal approximation is unreliable, so no interval is given."""


def student_t(freedom: int) -> float:
    """How many standard errors a 95% interval reaches each way, for so many degrees of freedom.

    >>> [round(student_t(freedom), 2) for freedom in (1, 4, 5, 29)]
    [12.71, 2.78, 2.57, 2.05]
    """
    # The series is poor for the first few.
    if freedom <= 7:
        return (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365)[freedom - 1]
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


@dataclass(frozen=True)
class Estimate:
    """A value computed from the means of the totals' columns.

    `slopes` has its derivative by each mean, which gives its interval by the delta method.
    """

    totals: Totals
    exact: Fraction
    slopes: dict[int, Fraction]

    @property
    def value(self) -> float:
        return float(self.exact)

    def minus(self, other: "Estimate") -> "Estimate":
        columns = {*self.slopes, *other.slopes}
        slopes = {c: self.slopes.get(c, Fraction(0)) - other.slopes.get(c, 0) for c in columns}
        return Estimate(self.totals, self.exact - other.exact, slopes)

    def interval(self) -> list[float] | None:
        """The 95% confidence interval, or None if there are too few deals."""
        return None if self.totals.deals < FEWEST_DEALS else self._within(Z)

    def rough_interval(self) -> list[float] | None:
        """As `interval`, but for few deals it gives Student's wider one. One deal has none."""
        freedom = self.totals.deals - 1
        return self.interval() or (self._within(student_t(freedom)) if freedom else None)

    def _within(self, standard_errors: float) -> list[float]:
        variance = sum(
            a * b * self._covariance(i, j)
            for i, a in self.slopes.items()
            for j, b in self.slopes.items()
        )
        margin = standard_errors * math.sqrt(max(0, variance) / self.totals.deals)
        return [self.value - margin, self.value + margin]

    def _covariance(self, i: int, j: int) -> Fraction:
        n, sums = self.totals.deals, self.totals.sums
        high, low = max(i, j), min(i, j)
        product = self.totals.products[high * (high + 1) // 2 + low]
        return Fraction(n * product - sums[i] * sums[j], n * (n - 1))


def mean(totals: Totals, column: int, scale: Fraction) -> Estimate:
    return Estimate(totals, scale * totals.sums[column] / totals.deals, {column: scale})


def ratio(totals: Totals, column: int, per: int, scale: Fraction = Fraction(1)) -> Estimate:
    value = scale * totals.sums[column] / totals.sums[per]
    divisor = Fraction(totals.sums[per], totals.deals)
    return Estimate(totals, value, {column: scale / divisor, per: -value / divisor})


def verdict(value: float, interval: list[float] | None, par: float, games: int) -> str:
    """In words, whether the distance from par is more than noise."""
    if interval is None:
        return "too few deals to tell"
    low, high = interval
    if not low <= par <= high:
        return "clearly above" if low > par else "clearly below"
    if value == par:
        return "exactly level" if low == high else "level so far"
    needed = games * ((Z + Z_FOR_POWER) * (high - low) / (2 * Z) / (value - par)) ** 2
    return f"only noise so far; about {float(f'{needed:.2g}'):,.0f} games would settle it"
