import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from accounts.users import create_guest
from analysis import tasks as reviewing
from analysis.models import Review
from games.models import Match
from lab.puzzles import shipped
from tests.site.test_moderation import client_of
from tests.support.tables import Scene, result
from training.puzzles import difficulty, tasks
from training.puzzles.models import Difficulty, FirstTry, OwnPuzzle, PuzzleRating, SlipSearch


def next_for(client, game="eights"):
    return client.get(f"/api/v1/puzzles?game={game}").json()


def play(client, puzzle_id, move):
    return client.post(f"/api/v1/puzzles/{puzzle_id}/try", {"move": move}, "application/json")


def solve(client, right=True):
    asked = next_for(client)["puzzle"]
    puzzle = shipped.find(asked["id"])
    play(client, puzzle.id, puzzle.figures[0].move if right else puzzle.tempting)
    return asked


@pytest.mark.parametrize("game", ["eights", "last-card", "holdem"])
def test_nothing_of_the_answer_is_sent_before_the_try(client, game, monkeypatch):
    def everything():
        page = client.get(f"/puzzles?game={game}").text
        return next_for(client, game), page[page.index("<title>") :]

    before = everything()
    puzzle = shipped.find(before[0]["puzzle"]["id"])
    assert puzzle.id in before[1]
    assert puzzle.master not in str(before)
    other = replace(puzzle, figures=puzzle.figures[::-1], tempting=puzzle.figures[0].move)
    monkeypatch.setitem(shipped.puzzles_of(game), puzzle.id, other)
    assert everything() == before


def test_only_the_first_legal_try_counts(ada):
    client = client_of(ada)
    puzzle = shipped.find(next_for(client)["puzzle"]["id"])
    refused = [play(client, puzzle.id, move).json()["code"] for move in ("pass", "juggle")]
    assert (refused, next_for(client)["puzzle"]["id"]) == (["illegal", "malformed"], puzzle.id)

    first = play(client, puzzle.id.upper(), f" {puzzle.tempting.upper()} ").json()
    assert (first["right"], first["is_first"], first["me"]["rating"] < 1200) == (False, True, True)
    assert play(client_of(ada), puzzle.id, puzzle.tempting).json() == first | {"is_first": False}
    later = play(client, puzzle.id, first["explanation"]["best"]).json()
    assert (later["right"], later["first_try"], later["me"]) == (
        True,
        first["first_try"],
        first["me"],
    )
    assert next_for(client)["puzzle"]["id"] != puzzle.id
    assert next_for(client, "holdem")["me"] is None


@pytest.mark.django_db(transaction=True)
def test_tries_that_arrive_at_once_count_once_for_each_puzzle():
    user, puzzles = create_guest(), list(shipped.puzzles_of("eights").values())[:2]
    sent = [(client_of(user), each, row.move) for each in puzzles for row in each.figures[:2]]
    together = Barrier(len(sent))

    def send(client, puzzle, move):
        try:
            together.wait()
            return play(client, puzzle.id, move).json()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(sent)) as threads:
        answers = list(threads.map(send, *zip(*sent, strict=True)))
    changes = [each["first_try"]["change"] for each in answers if each["is_first"]]
    rating = PuzzleRating.objects.get()
    assert (len(changes), rating.tries) == (2, 2)
    assert rating.rating == pytest.approx(1200 + sum(changes))


def test_difficulty_follows_the_player_and_a_puzzles_rating_follows_people(ada, bo):
    strong, weak = client_of(ada), client_of(bo)
    bo.is_program = True
    bo.save()
    rising, falling = zip(*[(solve(strong), solve(weak, False)) for _ in range(12)], strict=True)
    assert rising[-1]["rating"] > falling[-1]["rating"] + 300
    moved = dict(Difficulty.objects.values_list("puzzle", "shift"))
    assert moved.keys() == {puzzle["id"] for puzzle in rising[5:]}
    assert max(moved.values()) < 0
    assert "12 of 12 solved" in weak.get(f"/u/{ada.pk}").text


def test_the_page_says_when_all_are_done(ada):
    client, (last, *rest) = client_of(ada), difficulty.estimates("eights")
    FirstTry.objects.bulk_create(
        FirstTry(user=ada, puzzle=each, game="eights", right=True) for each in rest
    )
    assert solve(client, right=False)["id"] == last
    assert (next_for(client)["puzzle"], next_for(client)["left"]) == (None, 0)
    page = client.get("/puzzles?game=eights").text
    assert ("You have tried all 220" in page, f"/puzzles/{last}" in page) == (True, True)


@pytest.fixture
def slipped(ada, bo, monkeypatch):
    """A verified match in which Bo drew a card when he could have gone out."""
    monkeypatch.setattr(reviewing, "REVIEW_PLAYOUTS", 30)
    monkeypatch.setattr(tasks, "DEALS", 400)
    scene = Scene(users=[ada, bo], rules={"target": 1, "draw": 1}).deal()
    scene.play(until=lambda table: table.seq == 42)
    scene.play(until=lambda table: table.seq == 43, choice=-1)
    result(scene.play())
    return scene


def review(scene):
    Review.objects.get_or_create(pk=scene.id, defaults={"asked_at": timezone.now()})
    reviewing.review(scene.id)


def test_slips_become_private_puzzles_that_are_exported_and_deleted(slipped):
    route = f"/api/v1/matches/{slipped.id}/puzzles"
    assert client_of(slipped.users[0]).post(route).json()["code"] == "not_reviewed"
    review(slipped)
    own, count = OwnPuzzle.objects.all()[0], OwnPuzzle.objects.count()
    SlipSearch.objects.update(result=None, started_at=None)
    review(slipped)
    assert OwnPuzzle.objects.count() == count

    seat = slipped.users.index(own.user)
    owner, other = client_of(own.user), client_of(slipped.users[1 - seat])
    assert own.pk in [each["id"] for each in owner.post(route).json()["puzzles"]]
    for answer in (other.post(route), other.get("/puzzles/progress"), other.get("/account/export")):
        assert own.pk not in answer.text
    assert own.pk in owner.get("/puzzles/progress").text
    assert f"/t/{slipped.id}/replay" in owner.get(own.get_absolute_url()).text
    played = owner.get(f"/api/v1/matches/{slipped.id}/record").json()["actions"][own.move]
    assert played[0] == seat == own.puzzle().question()["seat"]
    marked = play(owner, own.pk, played[1]).json()
    assert (marked["right"], marked["first_try"]["change"], marked["me"]) == (False, None, None)

    solve(owner)
    exported = owner.get("/account/export").json()
    assert own.pk in [each["id"] for each in exported["own_puzzles"]]
    assert (len(exported["puzzle_tries"]), exported["puzzle_ratings"][0]["solved"]) == (2, 1)
    owner.post("/account/delete", {"name": own.user.name})
    SlipSearch.objects.update(result=None, started_at=None)
    tasks.search_slips(slipped.id)
    assert not any(m.objects.filter(user=own.user) for m in (OwnPuzzle, FirstTry, PuzzleRating))


def test_a_match_that_is_held_back_gives_no_puzzles_until_it_is_revealed(slipped, ada, sent):
    match, route = slipped.match, f"/api/v1/matches/{slipped.id}/puzzles"
    held = match.policies | {"reveal": {"not_before": time.time() + 3600}}
    Match.objects.update(policies=held)
    review(slipped)
    assert client_of(ada).post(route).status_code == 409
    assert (OwnPuzzle.objects.count(), SlipSearch.objects.count()) == (0, 0)

    Match.objects.update(policies=match.policies)
    assert (client_of(ada).post(route).status_code, sent) == (202, ["puzzles.slipsearch"])
    tasks.search_slips(slipped.id)
    assert OwnPuzzle.objects.exists()
