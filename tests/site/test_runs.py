"""Runs dealt by the server, and the score boards."""

from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from accounts.users import anonymise, bot_account, create_guest
from engine.catalog import GAMES
from games.models import Match
from ratings import scores
from ratings.models import Board, Rating, RecentForm, RunScore
from table import playing
from table.terms import DAY
from tests.support.tables import Scene
from verify import tasks
from verify.matches import verify_match

EIGHTS = GAMES["eights"]


def run(user=None, bots=("medium",), game="eights", **rules):
    return Scene(
        users=[user or create_guest()], bots=bots, game=game, rules={"target": None} | rules
    ).deal()


def stopped(scene):
    scene.play_a_hand().do(playing.stop, 0)
    verify_match(scene.id)
    return scene


def rows(client, **query):
    answer = client.get("/api/v1/leaderboard", {"game": "eights", "ruleset": "standard"} | query)
    return answer.json()["rows"]


def test_stopping_puts_a_run_on_its_board_with_the_bots_hidden(client):
    scene = stopped(run())
    verify_match(scene.id, again=True)
    assert [(row["name"], row["score"], row["matches"], row["id"]) for row in rows(client)] == [
        (scene.users[0].name, scene.match.scores[0], 1, scene.id)
    ]
    assert "fern_bot" in [row["name"] for row in rows(client, hide_bots=0)]
    assert sum(form.margin for form in RecentForm.objects.all()) == 0
    assert not Rating.objects.exists()
    assert f"/t/{scene.id}/replay" in client.get(f"/scores?run={scene.id}").text
    assert "Best runs" in client.get("/players/fern_bot").text


def test_each_ruleset_size_and_level_has_its_own_board_and_empty_ones_are_hidden(client):
    scenes = [run(), run(), run(draw=1), run(bots=["medium"] * 2), run(bots=["easy"])]
    scenes += [
        run(bots=["greedy"] * 2, game="last-card", **{"no-mercy": True, "stack-draw-2": each})
        for each in (True, False)
    ]
    for scene in [*scenes, run(bots=["easy"] * 4)]:
        stopped(scene)
    assert set(Board.objects.values_list("ruleset", "seats", "level")) == {
        ("standard", 2, "medium@1"),
        ("draw=1", 2, "medium@1"),
        ("standard", 3, "medium@1"),
        ("standard", 2, "easy@1"),
        ("no-mercy", 3, "greedy@1"),
    }
    assert len(rows(client, seats=2, bots="medium")) == 2
    assert len(rows(client, ruleset="Target=null draw=1")) == 1
    assert "Draw one card" in client.get("/scores").text
    Match.objects.filter(pk=scenes[2].id).update(scores=[1000, 0])
    verify_match(scenes[2].id, again=True)
    assert "Draw one card" not in client.get("/scores").text
    assert rows(client, ruleset="draw=1", ranking="form") == []


def test_best_run_is_by_total_within_the_period(client):
    board = scores.board_for(EIGHTS, EIGHTS.rules({}), ["medium@1"])
    ada, bo, now = create_guest("Ada"), create_guest("Bo"), timezone.now()
    for key, user, total, days in [("a", ada, 900, 40), ("b", ada, 10, 0), ("c", bo, 50, 0)]:
        scores.count_run(
            key, board, {user.pk: scores.Tally(total, [(0, 1)])}, False, now - timedelta(days)
        )
    assert [(row["name"], row["score"]) for row in rows(client)] == [("Ada", 900), ("Bo", 50)]
    for period in ("month", "today"):
        assert [row["score"] for row in rows(client, period=period)] == [50, 10]


def test_form_is_the_latest_hundred_server_dealt_hands_across_runs(client):
    board = scores.board_for(EIGHTS, EIGHTS.rules({}), ["medium@1"])
    ada, bo, now = create_guest("Ada"), create_guest("Bo"), timezone.now()
    for key, user, margins, on_device, hours in [
        ("new", ada, [4] * 40, False, 1),
        ("old", ada, [1000] * 200 + [-1] * 60, False, 2),
        ("device", ada, [500] * 100, True, 0),
        ("lucky", bo, [90], False, 0),
    ]:
        # The old run was held open, and is the last to be handed in.
        at = now + timedelta(hours=hours)
        margins = [(number - 1000 * hours, margin) for number, margin in enumerate(margins)]
        scores.count_run(key, board, {user.pk: scores.Tally(0, margins)}, on_device, at)
    ranked = [(r["name"], r["score"], r["provisional"]) for r in rows(client, ranking="form")]
    assert ranked == [("Ada", 1.0, False), ("Bo", 90, True)]
    assert "+90.0?" in client.get("/scores?ranking=form").text


@pytest.mark.parametrize("is_present", [True, False])
def test_a_run_idle_for_a_week_is_finished_by_the_house_bot_and_counts(is_present):
    scene = run()
    if not is_present:
        scene.depart(0)
    assert scene.wait(7 * DAY - 60).seq == 0
    assert scene.wait(120).ending == "stopped"
    verify_match(scene.id)
    assert RecentForm.objects.get(user=scene.users[0]).hands == 1


def test_a_bad_hand_cannot_be_left_open_while_good_ones_are_handed_in():
    user = create_guest()
    left_open, elsewhere = run(user), run(user, draw=1)
    stopped(run(user))
    assert (left_open.table.ending, elsewhere.table.ending) == ("stopped", "")
    verify_match(left_open.id)
    assert RecentForm.objects.get(user=user).hands == 2


def test_play_the_bots_resumes_the_open_run(client):
    scene = run()
    client.force_login(scene.users[0])
    assert client.post("/play/bots", {"game": "eights"}).url == f"/t/{scene.id}"
    scene.do(playing.resign, 0)
    assert client.post("/play/bots", {"game": "eights"}).url != f"/t/{scene.id}"


def test_under_penalty_scoring_a_run_is_worth_its_lead():
    scene = stopped(run(scoring="penalty"))
    own, bots = scene.match.scores
    assert RunScore.objects.get(user=scene.users[0]).total == bots - own
    assert RunScore.objects.get(user=bot_account(0)).total == own - bots


def test_a_hands_margin_is_its_lead_over_the_mean_of_the_others_from_when_it_was_dealt():
    scene, totals = run(bots=["easy", "hard"]), [[0, 0, 0]]
    for number in (1, 2, 3):
        scene.now += 100
        scene.play(until=lambda t, n=number: (t.play.match.number, t.status) == (n, "between"))
        totals.append(scene.table.play.match.scores)
    stopped(scene)
    dealt = scene.match.log.filter(kind="deal").values_list("at", flat=True)
    for seat in scene.match.seats.all():
        gains = [[b - a for a, b in zip(*pair, strict=True)] for pair in pairwise(totals)]
        margins = [1.5 * gain[seat.number] - sum(gain) / 2 for gain in gains]
        assert seat.user.run_scores.get().margins == [*map(list, zip(dealt, margins, strict=True))]


def test_a_deleted_players_run_does_not_come_back_onto_its_board():
    scene = run()
    anonymise(scene.users[0])
    stopped(scene)
    assert [score.user for score in RunScore.objects.all()] == [bot_account(0)]


def test_a_run_that_is_invalid_or_verified_again_stops_no_other():
    user = create_guest()
    left_open, damaged = run(user), run(user).play_a_hand()
    damaged.do(playing.stop, 0)
    true_scores = damaged.match.scores
    for again, claimed in [(False, [999, 0]), (True, true_scores)]:
        Match.objects.filter(pk=damaged.id).update(scores=claimed)
        verify_match(damaged.id, again=again)
    assert (damaged.match.verdict, left_open.match.ending) == ("valid", "")


def test_runs_are_verified_on_a_queue_of_their_own(monkeypatch):
    a_run, rated = run().play_a_hand(), Scene(rules={"target": 1}).deal().play()
    a_run.do(playing.stop, 0)
    Match.objects.update(finished_at=timezone.now() - timedelta(minutes=1))
    queues = {}
    monkeypatch.setattr(
        tasks.verify, "apply_async", lambda ids, queue, **_: queues.update({ids[0]: queue})
    )
    tasks.sweep()
    assert queues == {a_run.id: "runs", rated.id: "celery"}


def test_without_pyodide_the_page_says_how_to_add_it(client, settings):
    settings.HAS_PYODIDE = False
    assert "npm ci --omit=dev" in client.get("/device").text
    assert client.get("/device/data").json()["pyodide"] is None
    assert client.get("/service-worker.js").status_code == 200


def test_the_page_that_is_cached_for_offline_use_leaves_a_notice_for_the_next(client):
    client.force_login(create_guest())
    client.post("/account", {"name": "Ada"})
    assert "You now play as" not in client.get("/device").text
    assert "You now play as Ada" in client.get("/account").text
