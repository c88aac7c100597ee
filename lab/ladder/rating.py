"""How a match moves a ladder rating, and whom the player meets next."""

import math
from typing import NamedTuple

from lab.ladder.rungs import Ladder, Rung

ESTABLISHED_AFTER = 15
MEMORY = 30
"""A settled rating moves about one part in this many of the way to each new performance."""
REACH = 3
"""A performance counts as no further from the rating than this many times the ladder's noise."""
STEPS = (0, 1, 0, -1)
"""Opponents come in this cycle, counted in rungs from the one that is nearest to the player."""


class Estimate(NamedTuple):
    rating: float
    deviation: float
    """The standard error of the rating."""


NEWCOMER = Estimate(rating=1400, deviation=200)


def rate(before: Estimate, performance: float | None, noise: float) -> Estimate:
    """One step of a Kalman filter. A player who left has no performance, and gets the worst that
    any match could give, so leaving is never better than playing on.

    >>> [round(rate(NEWCOMER, each, noise=200).rating) for each in (1600, 1400, -9000, None)]
    [1500, 1400, 1100, 1100]
    """
    limit = REACH * noise
    gap = -limit if performance is None else max(-limit, min(performance - before.rating, limit))
    variance = before.deviation**2 + (noise / MEMORY) ** 2
    gain = variance / (variance + noise**2)
    return Estimate(before.rating + gain * gap, math.sqrt(variance * (1 - gain)))


def opponent(ladder: Ladder, rating: float, played: int) -> Rung:
    """Mixing in the neighbours keeps a rating from resting on the habits of one bot."""
    rungs = ladder.rungs
    nearest = min(range(len(rungs)), key=lambda index: abs(rungs[index].rating - rating))
    return rungs[max(0, min(nearest + STEPS[played % len(STEPS)], len(rungs) - 1))]
