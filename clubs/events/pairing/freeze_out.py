"""Balancing tables and raising blinds in a freeze-out."""

from collections import Counter
from collections.abc import Mapping, Sequence

from clubs.events.pairing.rounds import table_sizes

MANY_TABLES = 5
BIG_BLIND_SEAT = 2
"""Counted from the button, at a table of three or more."""


def tables_to_break(tables: Mapping[int, int], waiting: int, seats: int) -> list[int]:
    """The fewest tables whose players, with those who are waiting, can be seated so that all the
    tables are even. `tables` has the number of players at each.

    >>> tables_to_break({1: 9, 2: 8, 3: 7}, waiting=0, seats=9)
    [1, 3]
    >>> tables_to_break({1: 9, 2: 8, 3: 8}, waiting=0, seats=9)
    []
    """
    even = table_sizes(sum(tables.values()) + waiting, seats)
    if len(tables) >= MANY_TABLES and seats > 3:
        # Somebody busts every few seconds, so to insist on even tables would keep them all waiting.
        sizes = [*tables.values(), *table_sizes(waiting, seats)]
        if max(sizes) - min(sizes) <= 2 and len(sizes) <= len(even) + bool(waiting):
            return []
    wanted, broken = Counter(even), []
    for table, players in tables.items():
        wanted[players] -= 1
        if wanted[players] < 0:
            broken.append(table)
    return broken


def reseat(groups: Sequence[Sequence[int]], seats: int) -> list[list[int]]:
    """Seats the waiting players at even tables.

    Each group comes from one table, listed from its next button, and stays together if it can.
    Whoever is next to pay the big blind moves, and takes the same position at their new table.

    >>> reseat([[1, 2, 3, 4, 5], [6, 7, 8]], seats=6)
    [[1, 2, 4, 5], [6, 7, 3, 8]]
    """
    wanted = table_sizes(sum(map(len, groups)), seats)
    tables = sorted(map(list, groups), key=len, reverse=True) + [[] for _ in wanted]
    moving = [player for table in tables[len(wanted) :] for player in table]
    for table, size in zip(tables, wanted, strict=False):
        while len(table) > size:
            moving.append(table.pop(min(BIG_BLIND_SEAT, len(table) - 1)))
    for table, size in zip(tables, wanted, strict=False):
        while len(table) < size:
            table.insert(BIG_BLIND_SEAT, moving.pop())
    return tables[: len(wanted)]


def big_blind(first: int, level: int, most: int) -> int:
    """It doubles every second level, and is always even.

    >>> [big_blind(20, level, most=100) for level in range(1, 8)]
    [20, 30, 40, 60, 80, 100, 100]
    """
    doublings, is_between = divmod(min(level, 100) - 1, 2)
    small = (first // 2 << doublings) * (2 + is_between) // 2
    return min(2 * small, most)
