"""Whose a device run is, handing it in twice, and stopping it in mid-hand."""

import time
from dataclasses import replace

import pytest
from django.test import Client

from accounts import tokens, users
from engine.catalog import GAMES
from games.models import Match
from ratings.models import RunScore
from tests.site.test_device_runs import Device
from tests.support.runs import DevicePage
from verify import api, device_runs
from verify.matches import verify_match

PASSWORD = "a long walk home"


def member(name):
    user = users.create_guest()
    users.claim(user, name, PASSWORD)
    return user


def in_a_browser():
    device = Device()
    device.client = Client()
    device.client.force_login(device.user)
    return device


def sign_in(device, user):
    answer = device.client.post("/sign-in", {"username": user.name, "password": PASSWORD})
    assert answer.status_code == 302


def test_a_guests_run_is_handed_in_after_signing_in_and_stays_the_guests():
    device = in_a_browser()
    run = device.play()
    users.rename(device.user, "Renamed")
    sign_in(device, member("Ada"))
    assert device.verdict(run)["verdict"] == "valid"
    assert RunScore.objects.exclude(user__kind="bot").get().user == device.user


def test_nobody_else_can_hand_it_in_and_nobody_is_told_to_sign_in_as_a_guest():
    device, thief, ada = in_a_browser(), in_a_browser(), member("Ada")
    run = device.play()
    sign_in(thief, ada)
    answer = thief.post("runs/submit", **run).json()
    assert answer["code"] == "not_yours"
    assert f"The guest {device.user.name} began it" in answer["message"]
    assert "sign in" not in answer["message"].lower()

    # A program's token does not borrow the browser's guest.
    sign_in(device, ada)
    bearer = {"Authorization": f"Bearer {tokens.issue_api_token(ada)}"}
    answer = device.client.post("/api/v1/runs/submit", run, "application/json", headers=bearer)
    assert (answer.status_code, Match.objects.count()) == (403, 0)


def test_a_members_run_waits_for_them_under_their_present_name():
    device, ada = in_a_browser(), member("Ada")
    sign_in(device, ada)
    run = device.play()
    users.rename(ada, "Lovelace")
    sign_in(device, member("Bo"))
    assert "Lovelace began it" in device.post("runs/submit", **run).json()["message"]
    device.client.force_login(ada)
    assert device.verdict(run)["seats"][0]["name"] == "Lovelace"


def test_a_repeat_is_called_used_even_past_the_days_bytes_and_the_tokens_expiry(monkeypatch):
    device = Device()
    run = device.play()
    device.verdict(run)
    monkeypatch.setattr(api, "SUBMITTED_BYTES", replace(api.SUBMITTED_BYTES, count=0))
    next_year = time.time() + 365 * 24 * 3600
    monkeypatch.setattr(device_runs.time, "time", lambda: next_year)
    assert device.refusal(run) == (409, "used")


def stopped_in_mid_hand(device, game):
    """Played as the page plays it, and stopped when the person first has a move."""
    bots = [game.usual_bot.label] * game.run_bots[0]
    issued = device.ask(game=game.name, bots=bots).json()
    page = DevicePage.beginning(issued)
    page.let_bots_move()
    if page.state["status"] == "between":  # The bot folded at once.
        page.send(type="next")
    page.send(type="resign")
    assert DevicePage(page.run).state == page.state
    record = page.run["record"]
    run = {"token": issued["token"], "actions": record["actions"], "score": page.run["score"]}
    return run | {"covered_from": record["events"][0][0]}, page.state


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_run_stopped_in_mid_hand_is_finished_by_the_house_bot_and_counts(game):
    device = Device()
    run, last = stopped_in_mid_hand(device, game)
    summary = device.verdict(run)
    assert summary["verdict"] == "valid"
    assert [seat["place"] for seat in summary["seats"]] == last["places"]
    moves = sum(seat == 0 for seat, _ in run["actions"][run["covered_from"] :])
    assert summary["seats"][0]["bot_moves"] == moves > 0
    assert RunScore.objects.filter(user=device.user).count() == 1


def test_a_persons_moves_cannot_pass_for_the_house_bots():
    device = Device()
    run = device.play(hands=3)
    for bad in (-1, len(run["actions"]) + 1, "0"):
        assert device.refusal(run | {"covered_from": bad}) == (400, "malformed")
    summary = device.verdict(run | {"covered_from": 0})
    assert "which would not" in summary["error"]["message"]
    kept = Match.objects.get().log.filter(kind="move").count()
    assert kept == summary["error"]["action"] + 1
    verify_match(summary["id"], again=True)
    assert Match.objects.get().fault == summary["error"]
