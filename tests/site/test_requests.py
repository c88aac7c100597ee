"""How a route reads a request: odd bodies, wrong values, and the fields that it ignores."""

import json
from dataclasses import replace

import pytest
from django.test import Client

from accounts import tokens
from accounts.models import User
from accounts.sanctions import FOR_GOOD
from accounts.users import create_guest
from engine.replay import replay_record
from games.models import Match
from tests.support.tables import Scene
from verify import api

ROOM = {"game": "eights", "seats": 2}
ROOM_TEXT = json.dumps(ROOM)


@pytest.fixture
def program():
    return Client(headers={"Authorization": f"Bearer {tokens.issue_api_token(create_guest())}"})


def post(client, route, body, content_type="application/json"):
    data = body if isinstance(body, str | bytes) else json.dumps(body)
    return client.generic("POST", f"/api/v1/{route}", data, content_type)


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (ROOM_TEXT, ""),
        (ROOM_TEXT, "application/x-www-form-urlencoded"),
        (ROOM_TEXT.encode("utf-8-sig"), "text/plain"),
        (ROOM_TEXT.encode("utf-16"), "application/json"),
        (ROOM_TEXT.ljust(16 * 1024), "application/json"),
        ({"game": " EIGHTS ", "seats": 2.0, "bots": None, "clock": None, "odd": None}, ""),
    ],
    ids=["no type", "form", "BOM", "UTF-16", "largest", "loose"],
)
def test_a_body_as_clients_really_send_it_opens_the_same_room(program, body, content_type):
    answer = post(program, "rooms", body, content_type)
    assert sorted(answer.json()) == ["code", "id", "invite", "url"]
    assert list(Match.objects.values_list("game", "seat_count")) == [("eights", 2)]


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("rooms", ROOM | {"seats": "2"}, "The number of seats must be a whole number, not '2'."),
        ("rooms", ROOM | {"seats": True}, "The number of seats must be a whole number, not True."),
        ("rooms", ROOM | {"clock": 1}, "`clock` must be true or false."),
        ("rooms", ROOM | {"bots": "easy"}, "`bots` must be a list."),
        ("rooms", ROOM | {"request_id": ""}, "`request_id` has 1 to 200 characters."),
        ("rooms", ROOM_TEXT.ljust(16 * 1024 + 1), "The body is at most 16,384 bytes."),
        ("rooms", "[]", "The body must be an object."),
        ("seek", " ", "`game` must be text."),
        ("ties", {"do": "block"}, "Say who, with `user_id` or `name`."),
        ("replays?hand=x", {}, "`hand` must be a whole number, not 'x'."),
    ],
    ids=range(10),
)
def test_a_refusal_names_the_cause(program, route, body, message):
    assert post(program, route, body).json()["message"] == message


@pytest.mark.parametrize(("route", "body"), [("guests", ""), ("guests", " "), ("commitments", "{")])
def test_a_route_that_needs_no_field_needs_no_body(program, route, body):
    assert post(program, route, body).status_code == 200


def test_a_caller_is_refused_before_their_body_is_read(client, program, monkeypatch):
    assert post(client, "runs/submit", "{").status_code == 401
    monkeypatch.setattr(api, "DEVICE_REQUESTS", replace(api.DEVICE_REQUESTS, count=0))
    assert post(program, "runs/submit", "{").status_code == 429


def test_an_open_route_still_checks_a_token_or_cookie_that_it_is_sent(program):
    forged = Client(enforce_csrf_checks=True)
    assert post(forged, "guests", {}).status_code == 200
    forged.force_login(create_guest())
    assert post(forged, "guests", {}).json()["code"] == "csrf"
    assert post(Client(headers={"Authorization": "Bearer no"}), "guests", {}).status_code == 401


def test_a_banned_program_may_read_but_not_post(program):
    User.objects.update(banned_until=FOR_GOOD)
    assert program.get("/api/v1/me").status_code == 200
    assert post(program, "commitments", {}).json()["code"] == "banned"


def test_a_wrong_method_is_told_the_right_one(client):
    answer = client.delete("/api/v1/me")
    assert answer.json() == {"code": "method_not_allowed", "message": "This route takes GET."}
    assert (answer.status_code, answer["Allow"]) == (405, "GET")


@pytest.mark.parametrize("path", ["", "docs", "openapi.json"])
def test_ninjas_own_pages_are_not_served(client, path):
    assert client.get(f"/api/v1/{path}").json()["code"] == "not_found"


def test_a_seek_says_that_it_takes_no_seats(program):
    answer = post(program, "seek", {"game": "eights", "seats": 4}).json()
    assert answer["warnings"] == ["Unknown field 'seats' was ignored."]
    assert Match.objects.get(pk=answer["id"]).seat_count == 2


@pytest.mark.parametrize(
    ("query", "ignored"),
    [
        ("page=1&q=a", []),
        ("period=month", ["period"]),
        ("period=fortnight&seats=two", ["period", "seats"]),
        ("ruleset=standard&period=month&seats=2", []),
        ("ruleset=standard&period=month&ranking=FORM&q=a", ["period", "q"]),
    ],
)
def test_a_leaderboard_names_the_parameters_that_have_no_effect_on_it(client, query, ignored):
    answer = client.get(f"/api/v1/leaderboard?game=eights&{query}").json()
    said = [each.partition(" has no effect ")[0] for each in answer.get("warnings", [])]
    assert (answer["rows"], said) == ([], [f"`{name}`" for name in ignored])


def test_a_name_beside_a_user_id_is_said_to_be_ignored(program):
    body = {"do": "block", "user_id": create_guest().pk, "name": 0}
    assert post(program, "ties", body).json() == {
        "relation": "blocked",
        "warnings": ["`name` has no effect when there is a `user_id`."],
    }


def test_warnings_are_few_short_and_printable(client):
    names = ['"}\ud800\x00\u202e\n', "x" * 5000, *map(str, range(500))]
    warnings = post(client, "guests", dict.fromkeys(names, 1)).json()["warnings"]
    assert (len(warnings), warnings[-1]) == (11, "492 more were ignored.")
    assert all(each.isprintable() and len(each) < 80 for each in warnings)


def test_a_record_with_a_warning_still_replays(client):
    route = f"/api/v1/matches/{Scene(rules={'target': 1}).deal().play().id}/record"
    record = client.get(f"{route}?download=1").json()
    assert replay_record(record).to_json()["valid"]
    assert record.pop("warnings") == ["Unknown query parameter 'download' was ignored."]
    assert record == client.get(route).json()
