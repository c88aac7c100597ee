"""Until its day ends, nothing gives away a daily deal's seeds, its record or its cards."""

import json
import re
import time

import pytest
from django.test import Client
from django.urls import get_resolver
from django.utils.html import escape

from accounts.users import create_guest
from engine.catalog import GAMES
from engine.fairdeal import hand_seed
from games.models import LogEntry
from moderation import reports
from moderation.moderators import set_moderator
from table import playing, seating
from table.errors import RefusedError
from table.messages import state_message
from table.terms import DAY
from tests.site.test_permissions import routes_in
from tests.support.daily import NOON, DailyScene
from training.daily.models import DailyDeal
from verify.matches import verify_match

pytestmark = pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")

WITH_EVERY_CARD = [
    "GET /api/v1/matches/{id}/record",
    "GET /api/v1/matches/{id}/hands/1",
    "GET /api/v1/matches/{id}/phh",
    "GET /t/{id}/replay",
    "POST /api/v1/matches/{id}/review",
]
OTHERS = [
    "GET /?game={game}",
    "GET /t/{id}",
    "GET /u/{user}",
    "GET /scores?game={game}&run={id}",
    "GET /account/export",
    "GET /daily?game={game}",
    "GET /daily/archive?game={game}",
    "GET /api/v1/daily?game={game}",
    "GET /api/v1/daily?game={game}&date=2030-03-11",
    "GET /api/v1/matches/{id}",
    "GET /api/v1/matches?player=Ada",
    "GET /api/v1/puzzles?game={game}",
    "GET /ladder?game={game}",
]


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(NOON)
    return time_machine


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def ask(client, route, scene):
    fields = {"id": scene.id, "game": scene.game.name, "user": scene.users[0].pk}
    answer = client.generic(*route.format(**fields).split())
    return answer.status_code, (b"".join(answer) if answer.streaming else answer.content).decode()


def secrets_in(text):
    """The starter deals of the archive are public from the first."""
    masters = [deal.master for deal in DailyDeal.objects.all() if not deal.is_starter]
    secrets = [*masters, *(hand_seed(master, n) for master in masters for n in range(1, 13))]
    return [secret for secret in secrets if secret in text]


def state(scene, player):
    return state_message(scene.table, player, time.time())


@pytest.mark.parametrize("game", GAMES)
def test_the_player_is_given_no_seed_and_no_record_until_the_day_ends(game, ada, clock):
    scene, client = DailyScene(ada, game).deal().play_a_hand(), client_of(ada)
    assert not secrets_in(json.dumps(state(scene, scene.players[0])))
    verify_match(scene.play().id)

    clock.move_to("2030-03-10 23:59:59.9 +0000", tick=False)
    assert not secrets_in(json.dumps(state(scene, scene.players[0])))
    for route in [*WITH_EVERY_CARD, *OTHERS, "GET /api/v1/matches/{id}/hands"]:
        status, text = ask(client, route, scene)
        expected = 409 if route in WITH_EVERY_CARD else 200
        assert (route, status, secrets_in(text)) == (route, expected, [])
    export = json.loads(ask(client, "GET /account/export", scene)[1])
    assert export["matches"] == {scene.id: None}
    assert [each["match"] for each in export["daily_deals"]] == [scene.id]

    clock.shift(0.1)
    assert state(scene, None)["master"] == scene.match.master
    for route in (WITH_EVERY_CARD[0], "GET /account/export"):
        assert scene.match.master in ask(client, route, scene)[1]


def test_no_route_that_names_a_match_gives_a_secret(ada):
    """This finds the routes itself, so that a new one is covered."""
    scene, client = DailyScene(ada, "holdem").finish(), client_of(ada)
    named = [each for each in routes_in(get_resolver()) if "<str:match_id>" in each]
    paths = [re.sub("<.*?>", "1", each.replace("<str:match_id>", "{id}")) for each in named]
    assert "api/v1/matches/{id}/record" in paths
    for route in (f"{method} /{path}" for path in paths for method in ("GET", "POST")):
        assert (route, secrets_in(ask(client, route, scene)[1])) == (route, [])


def test_nobody_else_sees_a_card_or_is_led_to_the_match(ada, bo):
    scene, other = DailyScene(ada).finish(), DailyScene(bo).deal()
    client = client_of(bo)
    with pytest.raises(RefusedError, match="stays hidden"):
        seating.check_may_watch(scene.table, other.players[0], time.time())
    assert state(scene, other.players[0])["view"] == {"hand": []}
    for route in [*WITH_EVERY_CARD, "GET /api/v1/matches/{id}/hands"]:
        assert (route, ask(client, route, scene)[0]) == (route, 409)
    for route in (each for each in OTHERS if "{id}" not in each):
        assert (route, scene.id in ask(client, route, scene)[1]) == (route, False)


def test_no_second_table_has_a_deal_that_is_still_secret(ada, clock):
    scene, client = DailyScene(ada).deal(), client_of(ada)
    scene.do(playing.resign, 0)
    for route in ("POST /api/v1/matches/{id}/rematch", "POST /t/{id}/rematch"):
        assert "one try" in ask(client, route, scene)[1]
    for date in ("2030-03-10", "2030-03-11"):
        body = {"game": "eights", "date": date}
        assert client.post("/api/v1/daily/practice", body, "application/json").status_code == 409
        assert client.post(f"/daily/practice?date={date}").status_code == 409
    assert client.get("/daily?date=2030-03-11").url == "/daily?game=eights#commitments"

    clock.shift(DAY)
    shown = secrets_in(client_of(ada).get("/daily?date=2030-03-10").text)
    assert shown == [scene.match.master]


def test_neither_a_report_nor_a_failed_verification_shows_a_secret(ada, bo):
    scene, moderator = DailyScene(ada).deal().play(), create_guest()
    LogEntry.objects.filter(kind="move", seat=1).update(text="draw")
    verify_match(scene.id)
    error = client_of(bo).get(f"/api/v1/matches/{scene.id}").json()["error"]
    assert error["code"] == "illegal"
    assert "hidden" in error["message"]

    moderator.kind = "member"
    moderator.save()
    set_moderator(moderator, True)
    case, client = reports.report(bo, ada, "Peeked", match=scene.match), client_of(moderator)
    for page in (f"moderation/report/{case.pk}", "games/match/{id}"):
        status, text = ask(client, f"GET /admin/{page}/change/", scene)
        assert (status, secrets_in(text)) == (200, [])
        assert escape(scene.match.fault["message"]) not in text
        assert "stays hidden until" in text
    assert ask(client, "GET /t/{id}/replay", scene)[0] == 409
