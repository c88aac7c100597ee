"""Seeks and ratings from many connections at once, which no one lock holds in line."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from accounts.users import create_guest
from engine.catalog import GAMES
from games import seeks
from games.line import Line
from games.models import Match, Seat
from ratings import ledger, ranks
from ratings.models import Rating, Section

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(work, items):
    start = Barrier(len(items))

    def run(item):
        try:
            connection.ensure_connection()
            start.wait()
            return work(item)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(run, items))


def test_seekers_in_different_processes_are_all_paired_and_can_swap_games(monkeypatch):
    monkeypatch.setattr(seeks, "_line_for", lambda game: Line())
    for _ in range(3):
        users = [create_guest() for _ in range(8)]
        rooms = at_once(lambda user: seeks.seek(user, GAMES["eights"]).pk, users)
        assert set(Counter(rooms).values()) == {2}
        held = Seat.objects.filter(user__in=users, match__ending="")
        assert dict(held.values_list("user", "match")) == {
            user.pk: room for user, room in zip(users, rooms, strict=True)
        }

    ada, bo = create_guest(), create_guest()
    seeks.seek(ada, GAMES["eights"]), seeks.seek(bo, GAMES["holdem"])
    at_once(lambda wish: seeks.seek(wish[0], GAMES[wish[1]]), [(ada, "holdem"), (bo, "eights")])
    for user, game in (ada, "holdem"), (bo, "eights"):
        assert game in {match.game for match in Match.objects.open().seating(user)}


def test_results_rated_at_once_are_what_a_rebuild_gives(monkeypatch):
    monkeypatch.setattr(ranks, "SECTION_SIZE", 2)
    ids = [create_guest().pk for _ in range(8)]
    for first in range(0, 8, 2):
        ledger.count_result(f"first{first}", "eights", {ids[first]: 1, ids[first + 1]: 2}, 1)
    ranks.even_out("eights", True)

    def rate_some(seed):
        rng = random.Random(seed)
        for number in range(4):
            places = dict(zip(rng.sample(ids, 2), (1, 2), strict=True))
            ledger.count_result(f"m{seed}-{number}", "eights", places, 1)

    def ratings():
        return list(Rating.objects.order_by("user").values_list("user", "mu", "sigma", "matches"))

    at_once(rate_some, range(6))
    board = list(ranks.board("eights", True))
    assert Section.objects.count() == 4
    assert [ranks.rank(rating) for rating in board] == list(range(1, len(board) + 1))
    rated = ratings()
    assert sum(row[3] for row in rated) == 2 * 28
    ledger.rebuild()
    assert ratings() == rated
