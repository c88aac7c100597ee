"""Run tokens, and every forgery that we could think of."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core import signing
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import tokens
from accounts.users import create_guest
from engine.catalog import GAMES
from engine.fairdeal import digest
from engine.lastcard import bots as last_card_bots
from engine.record import read_record
from engine.replay import Replay
from games import handoff, log
from games.models import Match
from ratings.models import Rating, RecentForm, RunScore
from tests.support.runs import play_on_device
from tests.support.tables import Scene
from verify import api, device_runs, matches, tasks
from verify.matches import verify_match
from verify.models import Commitment, IssuedRun


class Device:
    def __init__(self):
        self.user = create_guest()
        token = tokens.issue_api_token(self.user)
        self.client = Client(headers={"Authorization": f"Bearer {token}"})

    def post(self, route, **body):
        return self.client.post(f"/api/v1/{route}", body, "application/json")

    def ask(self, **changes):
        return self.post(
            "runs", **{"game": "last-card", "bots": ["greedy"] * 2, "seed": "s"} | changes
        )

    def play(self, hands=2, **changes):
        issued = self.ask(**changes).json()
        self.record = issued["record"]
        actions, score = play_on_device(self.record, hands)
        return {"token": issued["token"], "actions": actions, "score": score}

    def verdict(self, run):
        answer = self.post("runs/submit", **run)
        assert answer.status_code == 202, answer.json()
        verify_match(answer.json()["id"])
        return self.client.get(f"/api/v1/matches/{answer.json()['id']}").json()

    def refusal(self, run):
        answer = self.post("runs/submit", **run)
        return answer.status_code, answer.json()["code"]


@pytest.fixture
def device():
    return Device()


def test_an_honest_run_is_ranked_apart_and_moves_no_rating_or_form(device):
    run = device.play()
    summary = device.verdict(run)
    assert (summary["verdict"], summary["rated"], summary["on_device"]) == ("valid", False, True)
    assert summary["seats"][0]["score"] == run["score"]
    assert [
        (seat["seat"], seat["name"], seat["kind"], seat["bot"]) for seat in summary["seats"]
    ] == [
        (0, device.user.name, "program", None),
        (1, "fern_bot", "bot", "greedy@1"),
        (2, "moss_bot", "bot", "greedy@1"),
    ]
    assert max(summary["seats"], key=lambda seat: seat["score"])["place"] == 1
    assert Match.objects.filter(seat_count=3, public=False, rated=False, is_run=True).exists()
    rows = device.client.get("/api/v1/leaderboard?game=last-card&ruleset=standard").json()["rows"]
    assert [(r["name"], r["score"], r["on_device"]) for r in rows] == [
        (device.user.name, run["score"], True)
    ]
    assert not Rating.objects.exists()
    assert not RecentForm.objects.exists()
    assert device.client.get(f"/t/{summary['id']}", follow=True).status_code == 200


def test_a_commitment_comes_before_the_seed_and_is_good_for_one_run_of_its_owner(device):
    commitment = device.post("commitments").json()["commitment"]
    assert Device().ask(commitment=commitment).status_code == 409
    deal = device.ask(commitment=commitment.upper()).json()["record"]["deal"]
    assert (digest(deal["master"]), deal["seeds"]) == (commitment, ["s"])
    assert device.ask(commitment=commitment).status_code == 409


def test_of_two_uses_of_a_commitment_at_once_the_later_is_refused(device):
    def overtaken(execute, sql, *rest):
        if sql.startswith("DELETE"):
            execute(sql, *rest)
        return execute(sql, *rest)

    commitment = device.post("commitments").json()["commitment"]
    with connection.execute_wrapper(overtaken):
        assert device.ask(commitment=commitment).status_code == 409


@pytest.mark.parametrize(
    "changes", [{"bots": ["greedy"]}, {"bots": ["greedy"] * 5}, {"seed": ""}, {"rules": {"x": 1}}]
)
def test_a_run_outside_the_limits_is_not_issued(device, changes):
    assert device.ask(**changes).status_code == 400


def test_a_searching_bot_is_not_issued(device, monkeypatch):
    monkeypatch.setattr(GAMES["last-card"].bot("greedy"), "searches", True)
    assert "only on the server" in device.ask(bots=["random", "greedy"]).json()["message"]


def test_the_solver_is_not_issued_since_a_device_lacks_its_tables(device):
    refusal = device.ask(game="holdem", bots=["solver"]).json()
    assert refusal["message"] == "The bot solver plays only on the server."


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("run", "other"),
        ("user", 1),
        ("game", "eights"),
        ("rules", {}),
        ("bots", ["random@1"] * 2),
        ("engine", 0),
        ("master", "0" * 64),
        ("seed", "t"),
        ("expires", 2**40),
    ],
)
def test_an_altered_token_is_refused_and_the_true_one_still_works(device, field, value):
    run = device.play()
    payload, signature = run["token"].split(":")
    terms = signing.JSONSerializer().loads(signing.b64_decode(payload.encode()))
    assert field in terms
    altered = signing.b64_encode(signing.JSONSerializer().dumps(terms | {field: value})).decode()
    assert device.refusal(run | {"token": f"{altered}:{signature}"}) == (403, "bad_token")
    assert device.verdict(run)["verdict"] == "valid"


def test_a_borrowed_expired_or_reused_token_is_refused(device, monkeypatch):
    run = device.play()
    assert Device().refusal(run) == (403, "not_yours")
    assert device.refusal(run | {"token": "\ud800"}) == (403, "bad_token")
    with monkeypatch.context() as later:
        in_a_month = time.time() + timedelta(days=31).total_seconds()
        later.setattr(device_runs.time, "time", lambda: in_a_month)
        assert device.refusal(run) == (410, "expired")
    assert device.verdict(run | {"score": run["score"] + 1})["verdict"] == "invalid"
    assert device.refusal(run) == (409, "used")


@pytest.mark.django_db(transaction=True)
def test_a_token_submitted_six_times_at_once_is_taken_once(device):
    run = device.play()

    def submit(_):
        status = (
            Client(**device.client.defaults)
            .post("/api/v1/runs/submit", run, "application/json")
            .status_code
        )
        connection.close()
        return status

    with ThreadPoolExecutor(6) as threads:
        assert sorted(threads.map(submit, range(6))) == [202] + [409] * 5
    assert Match.objects.count() == 1


def test_keys_rotate_without_voiding_tokens_in_flight(device, settings):
    first, second = device.play(), device.play()
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "a new key", [settings.SECRET_KEY]
    assert device.verdict(first)["verdict"] == "valid"
    settings.SECRET_KEY_FALLBACKS = []
    assert device.refusal(second) == (403, "bad_token")


def first_bot_choice(device, run):
    """The first action at which a bot had another legal move: (its number, that move)."""
    replay = Replay(read_record(device.record | {"actions": run["actions"]}))
    for number, (seat, move) in enumerate(run["actions"]):
        others = [other for other in replay.upcoming().legal(seat) if other != move]
        if seat and others:
            return number, [seat, others[0]]
        replay.step()
    raise AssertionError("The bots never had a choice.")


@pytest.mark.parametrize("forgery", ["changed", "added", "dropped"])
def test_a_bots_move_cannot_be_changed_added_or_dropped(device, forgery):
    run = device.play()
    number, other = first_bot_choice(device, run)
    actions = run["actions"]
    replacement = {"changed": [other], "added": [other, actions[number]], "dropped": []}[forgery]
    actions[number : number + 1] = replacement
    error = device.verdict(run)["error"]
    assert (error["code"], error["action"]) == ("illegal", number)
    assert re.search("greedy@1, which would not|was due to move|not your turn", error["message"])
    assert not RunScore.objects.exists()


def test_other_forgeries_each_get_their_reason(device, monkeypatch):
    def reason(run, **changes):
        summary = device.verdict(run | changes)
        assert summary["verdict"] == "invalid"
        assert device.client.get(f"/t/{summary['id']}/replay").status_code == 200
        return summary["error"]["message"]

    run = device.play()
    assert "claims 9999 points" in reason(run, score=9999)
    assert reason(device.play(), actions=run["actions"], score=run["score"])
    run = device.play(hands=1)
    assert "middle of hand 1" in reason(run, actions=run["actions"][:-1], score=0)
    assert "middle of hand 1" in reason(device.play(), actions=[], score=0)
    monkeypatch.setattr(matches, "MOST_DEVICE_HANDS", 2)
    assert "at most 2 hands" in reason(device.play(hands=3))
    assert not RunScore.objects.exists()
    assert device.verdict(device.play(hands=2))["verdict"] == "valid"
    assert device.client.get(device.user.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(
    ("actions", "refusal"),
    [
        ([[0, "draw"]] * 150_001, (413, "too_large")),
        ([[0, "x" * 5_000_000]], (413, "too_large")),
        ([[3, "draw"]], (400, "malformed")),
        ([[0, "draw\0"]], (400, "malformed")),
        ("draw", (400, "malformed")),
    ],
    ids=["many", "long", "seat", "null", "shape"],
)
def test_a_huge_or_misshapen_log_is_refused_at_once_and_costs_no_token(device, actions, refusal):
    run = device.play()
    assert device.refusal(run | {"actions": actions}) == refusal
    assert device.verdict(run)["verdict"] == "valid"


def test_a_run_against_an_older_bot_still_verifies_beside_a_newer_one(device, monkeypatch):
    old_run = device.play()
    game, newer = GAMES["last-card"], last_card_bots.Spender()
    newer.name, newer.label = "greedy", "greedy@2"
    monkeypatch.setitem(game.bots, "greedy", newer)
    monkeypatch.setitem(game._labelled_bots, "greedy@2", newer)
    new_run = device.play()
    summaries = [device.verdict(run) for run in (old_run, new_run)]
    assert [(each["verdict"], each["seats"][1]["bot"]) for each in summaries] == [
        ("valid", "greedy@1"),
        ("valid", "greedy@2"),
    ]
    assert RunScore.objects.values("board").distinct().count() == 2


def test_a_commitment_lasts_an_hour_and_a_token_thirty_days(device, monkeypatch):
    def at(**span):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(**span))

    def kept():
        tasks.sweep()
        return Commitment.objects.count(), IssuedRun.objects.count()

    start = timezone.now()
    at(hours=0)
    first, second, third = (device.post("commitments").json()["commitment"] for _ in range(3))
    issued = device.ask(commitment=second).json()
    assert digest(issued["record"]["deal"]["master"]) == second
    assert issued["expires"] == int((start + timedelta(days=30)).timestamp())
    assert not {"scores", "events", "hands"} & set(issued["record"])
    at(minutes=59)
    assert (device.ask(commitment=first).status_code, kept()) == (200, (1, 2))
    at(minutes=61)
    assert (device.ask(commitment=third).status_code, kept()) == (409, (0, 2))
    at(days=30, minutes=1)
    assert kept() == (0, 1)


def test_a_submission_uses_only_its_own_token_and_asks_for_a_verdict(
    device, monkeypatch, django_capture_on_commit_callbacks
):
    asked, runs = [], [device.play(hands=1) for _ in range(2)]
    monkeypatch.setattr(handoff, "ask_for_verdict", lambda key, is_run: asked.append((key, is_run)))
    with django_capture_on_commit_callbacks(execute=True):
        ids = [device.post("runs/submit", **run).json()["id"] for run in runs]
    assert asked == [(ids[0], True), (ids[1], True)]
    assert [match.position - match.log.last().position for match in Match.objects.all()] == [1, 1]


def test_a_failure_on_the_way_costs_no_commitment_and_no_token(device, monkeypatch):
    commitment, run = device.post("commitments").json()["commitment"], device.play(hands=1)
    with monkeypatch.context() as broken:
        broken.setattr(device_runs, "RunTerms", lambda **_: 1 / 0)
        broken.setattr(log, "advance", lambda *_: 1 / 0)
        for request in (lambda: device.ask(commitment=commitment), lambda: device.verdict(run)):
            with pytest.raises(ZeroDivisionError):
                request()
    assert device.ask(commitment=commitment).status_code == 200
    assert device.verdict(run)["verdict"] == "valid"


def test_a_log_may_reach_its_limits_and_a_score_may_be_negative(device, monkeypatch):
    monkeypatch.setattr(api, "MOST_ACTIONS", 1)
    run = {"token": device.ask().json()["token"], "score": -5}
    assert device.refusal(run | {"actions": [[0, "x" * 65]]}) == (400, "malformed")
    assert device.verdict(run | {"actions": [[2, "x" * 64]]})["verdict"] == "invalid"


def test_every_route_of_a_run_counts_towards_one_limit(device, monkeypatch):
    monkeypatch.setattr(api, "DEVICE_REQUESTS", replace(api.DEVICE_REQUESTS, count=0))
    routes = ("commitments", "runs", "runs/submit")
    assert [device.post(route).status_code for route in routes] == [429] * 3


def test_a_run_from_a_browser_labels_no_program_and_stops_no_open_run(device):
    at_the_server = Scene(users=[device.user], bots=["easy"], rules={"target": None}).deal()
    device.client = Client()
    device.client.force_login(device.user)
    summary = device.verdict(device.play(hands=1, game="eights", bots=["easy"]))
    assert (summary["verdict"], summary["seats"][0]["kind"]) == ("valid", "guest")
    assert at_the_server.match.scores is None


def test_a_forged_log_is_kept_as_far_as_its_first_bad_move_and_any_other_whole(device):
    forged, outdated = device.play(), device.play()
    forged["actions"][5][1] = "win"
    ids = [device.post("runs/submit", **run).json()["id"] for run in (forged, outdated)]
    Match.objects.filter(pk=ids[1]).update(engine=9)
    for match_id, kept in zip(ids, (6, len(outdated["actions"])), strict=True):
        verify_match(match_id)
        match = Match.objects.get(pk=match_id)
        assert (match.verdict, match.log.filter(kind="move").count()) == ("invalid", kept)
