"""The pure functions that decide who plays whom."""

from random import Random

import pytest

from clubs.events.pairing import arena, freeze_out, rounds


@pytest.mark.parametrize("players", [3, 4, 9, 60])
def test_an_arena_never_repeats_an_opponent_and_never_gets_stuck(players):
    chance, last = Random(players), {}
    points, free, playing = dict.fromkeys(range(players), 0), list(range(players)), []
    for _ in range(300):
        for pair in arena.pair([arena.Waiting(points[p], p, last.get(p)) for p in free]):
            for one, other in (pair, pair[::-1]):
                assert last.get(one) != other
                last[one] = other
                free.remove(one)
            playing.append(pair)
        assert len(free) <= 3
        finished = playing.pop(chance.randrange(len(playing)))
        points[chance.choice(finished)] += 2
        free += finished


def test_an_arena_keeps_blocked_players_apart():
    queue = [arena.Waiting(0, 1), arena.Waiting(0, 2), arena.Waiting(9, 3)]
    assert arena.pair(queue, apart={(2, 1)}) == [(1, 3)]


@pytest.mark.parametrize(
    ("players", "seats", "count", "most_repeats"),
    [(24, 4, 5, 0), (23, 4, 4, 0), (8, 2, 5, 0), (9, 3, 4, 0), (200, 9, 4, 0), (24, 6, 2, 8)],
)
def test_rounds_have_even_tables_and_few_repeated_meetings(players, seats, count, most_repeats):
    played = []
    for number in range(count):
        tables = rounds.seat(range(players), seats, rounds.meetings(played), Random(number))
        sizes = [len(table) for table in tables]
        assert sorted(player for table in tables for player in table) == list(range(players))
        assert seats >= max(sizes) >= min(sizes) >= max(sizes) - 1
        played += tables
    met = rounds.meetings(played).values()
    assert sum(times - 1 for each in met for times in each.values()) / 2 <= most_repeats


@pytest.mark.parametrize(("players", "seats"), [(7, 2), (10, 3), (24, 6), (37, 9), (200, 9)])
def test_a_freeze_out_keeps_its_tables_even_and_loses_nobody(players, seats):
    chance, alive = Random(players), set(range(players))
    tables, waiting = [], [list(alive)]
    while len(alive) > 1:
        for _ in range(3):
            sizes = dict(enumerate(map(len, tables)))
            broken = freeze_out.tables_to_break(sizes, sum(map(len, waiting)), seats)
            waiting += [tables[number] for number in broken]
            tables = [table for number, table in enumerate(tables) if number not in broken]
            seated = freeze_out.reseat(waiting, seats)
            tables += [table for table in seated if len(table) > 1]
            waiting = [table for table in seated if len(table) == 1]
        sizes = [len(table) for table in tables]
        assert sorted(player for table in tables + waiting for player in table) == sorted(alive)
        assert len(tables + waiting) == -(-len(alive) // seats)
        assert seats >= max(sizes) >= min(sizes) >= max(sizes) - (2 if len(tables) > 4 else 1)
        table = chance.choice(tables)
        alive.remove(table.pop(chance.randrange(len(table))))
