"""Seating and scoring in an event of rounds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random

FIRST_PLACE = 12
"""It divides evenly among the places at tables of two, three, four, five and seven."""
MOST_SWAPS_TRIED = 20_000

Meetings = defaultdict[int, Counter[int]]
"""How often each player has sat with each other player."""


def table_sizes(players: int, seats: int) -> list[int]:
    """As few tables as will hold everybody, the larger first. They differ by at most one seat.

    >>> table_sizes(10, seats=4), table_sizes(5, seats=2)
    ([4, 3, 3], [2, 2, 1])
    """
    tables = -(-players // seats)
    return [players // tables + (number < players % tables) for number in range(tables)]


def meetings(tables: Iterable[Sequence[int]]) -> Meetings:
    met: Meetings = defaultdict(Counter)
    for table in tables:
        for one, other in permutations(table, 2):
            met[one][other] += 1
    return met


def seat(players: Sequence[int], seats: int, met: Meetings, chance: Random) -> list[list[int]]:
    """Draws even tables at random, and then swaps players who have met before.

    >>> tables = seat([1, 2, 3, 4], 2, meetings([[1, 2], [3, 4], [1, 3], [2, 4]]), Random(1))
    >>> sorted(map(sorted, tables))
    [[1, 4], [2, 3]]
    """
    drawn = chance.sample(players, len(players))
    tables = [[drawn.pop() for _ in range(size)] for size in table_sizes(len(players), seats)]

    def repeats(player: int, table: list[int], instead_of: int) -> int:
        # Squared, so that a third meeting is worse than two second meetings.
        return sum(met[player].get(other, 0) ** 2 for other in table if other != instead_of)

    tries = MOST_SWAPS_TRIED if len(tables) > 1 else 0
    while tries > 0:
        unhappy = [
            (t, n) for t in tables for n, player in enumerate(t) if repeats(player, t, player)
        ]
        if not unhappy:
            break
        for here, at in unhappy * len(tables[0]):
            tries -= 1
            there = chance.choice(tables)
            to = chance.randrange(len(there))
            one, other = here[at], there[to]
            before = repeats(one, here, one) + repeats(other, there, other)
            # A swap that changes nothing is made too, since it can open the way to a better one.
            if repeats(other, here, one) + repeats(one, there, other) <= before:
                here[at], there[to] = other, one
    return tables


def points_for(place: int, places: Sequence[int]) -> float:
    """From 12 for first to 0 for last, in even steps. Those who tie share their places' points.

    >>> [points_for(place, [1, 2, 2, 4]) for place in (1, 2, 4)]
    [12.0, 6.0, 0.0]
    """
    beaten = sum(other > place for other in places) + (places.count(place) - 1) / 2
    return round(FIRST_PLACE * beaten / (len(places) - 1), 1)
