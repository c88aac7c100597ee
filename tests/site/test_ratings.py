import random
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.users import create_guest, mark_as_program
from ratings import guards, ledger, queries, ranks, score_queries, score_views, scores, tasks
from ratings.models import LedgerEntry, Placing, Rating, Section
from tests.site.test_score_boards import enter


def standings():
    ratings = Rating.objects.order_by("user", "game")
    placings = Placing.objects.values_list("change", "rating_after")
    return list(ratings.values_list("user", "game", "mu", "sigma", "matches", "wins")), list(
        placings
    )


def beat(winner, loser, key, game="eights"):
    ledger.count_result(key, game, {winner.pk: 1, loser.pk: 2}, 1)
    return winner.ratings.get(game=game).mu


def test_a_rebuild_gives_exactly_the_same_ratings():
    rng = random.Random(1)
    users = [create_guest().pk for _ in range(6)]
    for number in range(40):
        places = {user: rng.randint(1, 3) for user in rng.sample(users, rng.randint(2, 4))}
        ledger.count_result(f"m{number}", rng.choice(["eights", "other"]), places, rng.random())
        if number % 7 == 6:
            ledger.void_result(f"m{number - 3}")
    ledger.count_result("m3", "eights", {}, 1)
    before = standings()
    Rating.objects.update(mu=0, matches=99)
    Placing.objects.update(change=5)
    LedgerEntry.objects.filter(number=1).update(created_at=timezone.now())  # Now last on disk.
    Section.objects.create(game="eights", provisional=True, negated_mu=0, user_id=0, players=99)
    call_command("rebuild_ratings", stdout=(said := StringIO()))
    assert standings() == before
    assert not Section.objects.exists()
    assert "from 46 ledger entries" in said.getvalue()


def test_each_game_has_its_own_rating(ada, bo):
    ledger.count_result("a", "eights", {ada.pk: 1, bo.pk: 2}, 1)
    ledger.count_result("b", "other", {ada.pk: 2, bo.pk: 1}, 1)
    assert ada.ratings.get(game="eights").mu > 1500 > ada.ratings.get(game="other").mu


def test_a_player_is_provisional_for_thirty_matches(client, ada, bo):
    for number in range(30):
        assert not queries.board_page("eights", provisional=False).rows
        ledger.count_result(f"m{number}", "eights", {ada.pk: 1, bo.pk: 2}, 1)
    ledger.count_result("last", "eights", {create_guest("Cy").pk: 1, bo.pk: 2}, 1)
    rows = client.get("/api/v1/leaderboard?game=eights").json()["rows"]
    assert [(row["name"], row["rank"], row["matches"], row["provisional"]) for row in rows] == [
        ("Ada", 1, 30, False),
        ("Bo", 2, 31, False),
        ("Cy", 1, 1, True),
    ]
    assert len(queries.history(ada, "eights")) == 31


def test_the_board_pages_searches_and_finds_me(client):
    users = [create_guest(f"Player {number}") for number in range(1, 61)]
    Rating.objects.bulk_create(
        Rating(user=user, game="eights", mu=2000 - n // 2, matches=40, provisional=False)
        for n, user in enumerate(users)
    )
    client.force_login(users[56])
    first = client.get("/leaderboard").text
    assert "Player 50<" in first
    assert "Player 51<" not in first
    assert "page=2#me" in first
    assert 'id="me"' in client.get("/leaderboard?page=2").text
    found = client.get("/api/v1/leaderboard", {"game": "eights", "q": " PLAYER  58"}).json()["rows"]
    assert [(row["rank"], row["name"]) for row in found] == [(58, "Player 58")]
    assert client.get("/leaderboard", {"q": "\0%"}).status_code == 200
    assert client.get("/leaderboard?page=x").status_code == 400


def test_a_result_is_counted_voided_and_restored_once_however_often_it_is_asked(client, ada, bo):
    def board():
        rows = client.get("/api/v1/leaderboard?game=eights").json()["rows"]
        return [(row["name"], row["matches"], row["wins"]) for row in rows]

    ledger.void_result("m")
    for _ in range(2):
        won = [beat(ada, bo, "m") for _ in range(2)]
        assert (won, board()) == (
            [pytest.approx(1504.375, abs=1e-3)] * 2,
            [("Ada", 1, 1), ("Bo", 1, 0)],
        )
        for _ in range(2):
            ledger.void_result("m")
        assert (board(), ada.ratings.get().wins, queries.results_of(["m"])) == ([], 0, {})
    kinds = LedgerEntry.objects.order_by("number").values_list("kind", flat=True)
    assert list(kinds) == ["result", "void", "restore", "void"]


def test_the_excused_gain_and_never_lose(ada, bo):
    ledger.count_result("m", "eights", {ada.pk: 1, bo.pk: 2}, 0.1, excused=[ada.pk, bo.pk])
    assert ada.ratings.get().mu > bo.ratings.get().mu == 1500


def test_the_daily_cap_is_for_one_game_and_is_shared_among_a_tables_opponents(monkeypatch, ada, bo):
    monkeypatch.setattr(guards, "PAIR_CAP", 1)
    cy = create_guest()
    ledger.count_result("three", "eights", {ada.pk: 1, bo.pk: 2, cy.pk: 3}, 0.1)
    from_each = (ada.ratings.get().mu - 1500) / 2
    assert 0 < from_each < 1
    assert beat(ada, bo, "another game", "other") == pytest.approx(1501)
    LedgerEntry.objects.update(created_at=timezone.now() - timedelta(hours=23))
    assert beat(ada, bo, "capped") == pytest.approx(1501 + from_each)


def test_a_history_is_the_latest_ratings_in_one_game_and_the_one_before(monkeypatch, ada, bo):
    monkeypatch.setattr(queries, "CHART_POINTS", 2)
    assert queries.history(ada, "eights") == []
    ratings = [beat(ada, bo, "a"), beat(ada, bo, "b"), beat(ada, bo, "c")]
    beat(bo, ada, "elsewhere", "other")
    assert queries.history(ada, "eights") == pytest.approx(ratings)


@pytest.mark.parametrize("query", [{}, {"q": "player"}, {"hide_programs": 1}])
def test_each_way_of_listing_says_whether_there_is_more(client, monkeypatch, query):
    monkeypatch.setattr(queries, "PAGE_SIZE", 2)
    for number in range(4):
        Rating.objects.create(user=create_guest(f"Player {number}"), game="eights", mu=-number)
    for page, places, more in [(1, [1, 2], True), (2, [3, 4], False)]:
        found = client.get("/api/v1/leaderboard", query | {"game": "eights", "page": page}).json()
        assert ([row["rank"] for row in found["rows"]], found["more"]) == (places, more)


def test_programs_are_listed_unless_they_are_hidden(client, ada, bo):
    beat(ada, bo, "m")
    mark_as_program(ada)
    for query, names in [("", ["Ada", "Bo"]), ("q=a", ["Ada"]), ("hide_programs=1", ["Bo"])]:
        rows = client.get(f"/api/v1/leaderboard?game=eights&{query}").json()["rows"]
        assert [row["name"] for row in rows] == names


def test_hiding_programs_changes_nobodys_rank(client, monkeypatch):
    monkeypatch.setattr(queries, "PAGE_SIZE", 2)
    users = [create_guest(f"Player {number}") for number in range(1, 8)]
    for number, user in enumerate(users):
        Rating.objects.create(user=user, game="eights", mu=1500 - number // 3)
        enter(f"run {number}", user, -number, margins=[-number])
    for number in (0, 2, 3):
        mark_as_program(users[number])
    monkeypatch.setattr(score_queries, "PAGE_SIZE", 2)
    monkeypatch.setattr(score_views, "PAGE_SIZE", 2)
    runs = {"ruleset": "standard"}
    for board in ({}, {"q": "player"}, runs, runs | {"ranking": "form"}):
        query = board | {"game": "eights", "hide_programs": 1}
        pages = [client.get("/api/v1/leaderboard", query | {"page": n}).json() for n in (1, 2, 3)]
        listed = [(row["rank"], row["user_id"]) for page in pages for row in page["rows"]]
        assert listed == [(rank, users[rank - 1].pk) for rank in (2, 5, 6, 7)], board


def test_where_am_i_leads_to_the_page_with_my_rating_in_that_game(client, monkeypatch, ada, bo):
    monkeypatch.setattr(queries, "PAGE_SIZE", 1)
    beat(ada, bo, "m")
    beat(ada, bo, "void", "holdem")
    ledger.void_result("void")
    assert not client.get("/leaderboard").context["mine"]
    for user, page in [(ada, 1), (bo, 2)]:
        client.force_login(user)
        shown = client.get("/leaderboard").context
        assert (shown["my_page"], shown["established"].rows) == (page, [])
        assert shown["provisional"].rows[0][1].user == ada
        assert not client.get("/leaderboard?game=holdem").context["mine"]


def test_every_board_is_cut_into_sections_of_its_own(monkeypatch):
    monkeypatch.setattr(ranks, "SECTION_SIZE", 2)
    boards = [("eights", False), ("eights", True), ("holdem", True)]
    ratings = [
        Rating.objects.create(user=create_guest(), game=game, provisional=provisional, mu=-number)
        for number in range(5)
        for game, provisional in boards
    ]
    for _ in range(2):
        tasks.even_out()
        sections = Section.objects.values_list("game", "provisional", "players")
        assert sorted(sections) == sorted([(*board, 2) for board in boards] * 2)
    assert [ranks.rank(rating) for rating in ratings] == sorted([1, 2, 3, 4, 5] * 3)

    # The sizes are trusted, so whoever is in an earlier section is never counted or read.
    Section.objects.update(players=100)
    assert ranks.rank(ratings[-1]) == 201
    assert ranks.ratings_from("holdem", True, 200, 9) == [ratings[-1]]
    assert ranks.ratings_from("holdem", True, 100, 1) == [ratings[8]]


def test_whatever_changes_a_board_holds_its_lock(ada, bo):
    for change in (
        lambda: beat(ada, bo, "m"),
        lambda: ledger.void_result("m"),
        lambda: ledger.unlist(ada),
        ledger.rebuild,
        lambda: ranks.even_out("eights", True),
        lambda: enter("run", bo, 0),
        lambda: scores.remove_run("run"),
    ):
        with CaptureQueriesContext(connection) as captured:
            change()
        assert any("pg_advisory_xact_lock" in query["sql"] for query in captured)
