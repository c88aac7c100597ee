"""What farming gains, with the guards and without, and what the guards cost honest regulars.

Usage: python -m benchmarks.farming
"""

import math
import random
from collections import defaultdict
from collections.abc import Callable
from itertools import permutations
from statistics import correlation, fmean

from ratings import guards
from ratings.skill import NEWCOMER, Skill, rate

MATCHES_A_DAY = 10
LEAGUES = 40
Scheme = Callable[[int], list[list[str]]]
"""From the number of a farmer's match to the finishing orders of the matches played for it."""


class League:
    """The site's own model and guards, without the database."""

    def __init__(self, guarded: bool) -> None:
        self.guarded, self.day = guarded, 0
        self.skills: defaultdict[str, Skill] = defaultdict(lambda: NEWCOMER)
        self.matches: defaultdict[str, int] = defaultdict(int)
        self.moved: defaultdict[tuple[str, str], dict[int, float]] = defaultdict(dict)

    def play(self, order: list[str]) -> None:
        rated = rate([self.skills[name] for name in order], list(range(1, len(order) + 1)), 1)
        for own, skill in zip(order, rated, strict=True):
            before, others = self.skills[own], [name for name in order if name != own]
            change = skill.mu - before.mu
            parts = guards.kept(change, self.matches[own], [self._opponent(own, o) for o in others])
            self.skills[own] = before.towards(skill, sum(parts) / change if self.guarded else 1)
            for other, points in zip(others, parts, strict=True):
                by_day = self.moved[own, other]
                by_day[self.day] = by_day.get(self.day, 0) + points
        for name in order:
            self.matches[name] += 1

    def _opponent(self, own: str, other: str) -> guards.Opponent:
        by_day, since = self.moved[own, other], self.day - guards.LONG_PERIOD.days
        lately = sum(points for day, points in by_day.items() if day > since)
        return guards.Opponent(self.matches[other], guards.Moved(by_day.get(self.day, 0), lately))


def pair(_: int) -> list[list[str]]:
    return [["farmer", "accomplice"]]


def ring(_: int) -> list[list[str]]:
    """The farmer beats both accomplices, and one of them feeds the other."""
    return [["farmer", "first"], ["farmer", "second"], ["first", "second"]]


def table_of_three(_: int) -> list[list[str]]:
    return [["farmer", "first", "second"]]


def fresh_guests(number: int) -> list[list[str]]:
    return [["farmer", f"guest {number}"]]


def accomplice_among_guests(number: int) -> list[list[str]]:
    return [["farmer", "accomplice", *(f"guest {number} {seat}" for seat in range(4))]]


def seasoned_guests(number: int) -> list[list[str]]:
    """Each day two new guests play each other ten times, and then lose to the farmer."""
    day, match = divmod(number, MATCHES_A_DAY)
    guests = [f"guest {day} a", f"guest {day} b"]
    practice = [list(order) for order in permutations(guests)] * 5 if match == 0 else []
    return [*practice, ["farmer", guests[match % 2]]]


SCHEMES: list[tuple[str, Scheme, int, int]] = [
    ("100 wins over one accomplice in a day", pair, 1, 100),
    ("one accomplice, 30 days", pair, 30, MATCHES_A_DAY),
    ("one accomplice, a year", pair, 365, MATCHES_A_DAY),
    ("a ring of three, 30 days", ring, 30, MATCHES_A_DAY),
    ("two accomplices at one table, 30 days", table_of_three, 30, MATCHES_A_DAY),
    ("a fresh guest for each match, 30 days", fresh_guests, 30, MATCHES_A_DAY),
    ("one accomplice and four fresh guests, 30 days", accomplice_among_guests, 30, MATCHES_A_DAY),
    ("two guests a day, given ten matches first, 30 days", seasoned_guests, 30, MATCHES_A_DAY),
]


def farmed(guarded: bool, scheme: Scheme, days: int, matches_a_day: int) -> float:
    league = League(guarded)
    for number in range(days * matches_a_day):
        league.day = number // matches_a_day
        for order in scheme(number):
            league.play(order)
    return league.skills["farmer"].mu - NEWCOMER.mu


def regulars(guarded: bool, seed: int, seats: int = 2, days: int = 30) -> tuple[float, float]:
    """Six players 30 points apart: (correlation of rating with skill, spread of the ratings)."""
    rng, league = random.Random(seed), League(guarded)
    true = {f"regular {number}": 30.0 * number for number in range(6)}
    for number in range(days * MATCHES_A_DAY):
        league.day = number // MATCHES_A_DAY
        left, order = rng.sample(list(true), seats), []
        while len(left) > 1:
            order += rng.choices(left, [math.pow(10, true[name] / 400) for name in left])
            left.remove(order[-1])
        league.play(order + left)
    ratings = [league.skills[name].mu for name in true]
    return correlation(list(true.values()), ratings), max(ratings) - min(ratings)


def main() -> None:
    print(f"{'':<58}{'without':>10}{'with':>10}")
    for words, scheme, days, matches in SCHEMES:
        gains = [farmed(guarded, scheme, days, matches) for guarded in (False, True)]
        print(f"{words:<58}" + "".join(f"{gain:>+10.0f}" for gain in gains))
    for seats, days in ((2, 30), (4, 30), (2, 180)):
        cells = []
        for guarded in (False, True):
            leagues = [regulars(guarded, seed, seats, days) for seed in range(LEAGUES)]
            fit, spread = (fmean(column) for column in zip(*leagues, strict=True))
            cells.append(f"{fit:>6.2f}{spread:>4.0f}")
        words = f"regulars, {seats} seats, {days} days: correlation and spread"
        print(f"{words:<58}{''.join(cells)}")


if __name__ == "__main__":
    main()
