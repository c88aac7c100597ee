import time

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import tokens
from accounts.models import User
from accounts.users import create_guest
from engine.catalog import GAMES
from engine.replay import replay_record
from games import links, seeks, store
from games.models import Match, WebProcess
from ratings.models import LedgerEntry
from table import playing
from tests.support.tables import PROCESS, Scene
from verify.matches import verify_match


@pytest.fixture
def program():
    return Client(headers={"Authorization": f"Bearer {tokens.issue_api_token(create_guest())}"})


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ("{", 400, "malformed"),
        ([], 400, "malformed"),
        ({"game": "snap", "seats": 2}, 400, "malformed"),
        ({"game": "eights", "seats": 8}, 400, "malformed"),
        ({"game": "eights", "seats": "2"}, 400, "malformed"),
        ({"game": "eights", "seats": 2, "bots": ["easy", "easy"]}, 400, "malformed"),
        ({"game": "eights", "seats": 2, "bots": ["genius"]}, 400, "malformed"),
        ({"game": "eights", "seats": 2, "rules": {"draw": 2}}, 400, "malformed"),
        ({"game": "x" * 20_000}, 413, "too_large"),
    ],
)
def test_a_bad_room_is_refused_with_a_code(program, body, status, code):
    answer = program.post("/api/v1/rooms", body, "application/json")
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert not Match.objects.exists()


@pytest.mark.parametrize("route", ["rooms", "runs"])
@pytest.mark.parametrize("bot", ["check-fold", "check-fold@1"])
def test_a_bot_that_only_covers_seats_is_no_opponent(program, route, bot):
    body = {"game": "holdem", "seats": 2, "bots": [bot], "seed": "s"}
    offered = "easy@1, medium@1, hard@1, expert@1, solver@1"
    assert program.post(f"/api/v1/{route}", body, "application/json").json() == {
        "code": "malformed",
        "message": f"Unknown bot '{bot}'. Hold’em has {offered}.",
    }


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("post", "/api/v1/rooms", {}, 401),
        ("post", "/api/v1/seek", {"Authorization": "Bearer nope"}, 401),
        ("get", "/api/v1/rooms", {}, 405),
        ("get", "/api/v1/matches/nope", {}, 404),
        ("get", "/api/v1/matches/%00", {}, 404),
        ("post", "/api/v1/nope", {}, 404),
        ("get", "/api/v1/leaderboard", {}, 400),
    ],
)
def test_refusals_are_json(client, method, path, headers, status):
    answer = getattr(client, method)(path, headers=headers)
    assert (answer.status_code, sorted(answer.json())) == (status, ["code", "message"])


def test_nothing_reveals_the_master_or_an_unscored_hand_before_the_end(client, admin):
    scene = Scene(rules={"target": 1000}).deal().play(until=lambda t: t.play.match.number == 2)
    base = f"/api/v1/matches/{scene.id}"
    for path in (f"{base}/record", f"{base}/hands/1", f"/t/{scene.id}/replay"):
        assert client.get(path).status_code == 409
    assert [hand["number"] for hand in client.get(f"{base}/hands").json()["hands"]] == [1]
    for path in (base, f"{base}/hands", f"/t/{scene.id}", f"/admin/games/match/{scene.id}/change/"):
        answer = admin.get(path)
        assert answer.status_code == 200
        assert scene.match.master not in answer.text
    assert admin.get("/admin/games/match/?master__startswith=a").status_code == 400


def test_the_record_replays_and_the_frames_end_where_it_does(client):
    scene = Scene(bots=["hard"]).deal().play()
    base = f"/api/v1/matches/{scene.id}"
    report = replay_record(client.get(f"{base}/record").json()).to_json()
    assert (report["valid"], report["over"], report["scores"]) == (True, True, scene.match.scores)
    last = client.get(f"{base}/hands").json()["hands"][-1]
    frames = client.get(f"{base}/hands/{last['number']}?seat=1").json()["frames"]
    assert [frame["move"] for frame in frames] == [
        *range(last["first_move"], last["last_move"] + 1)
    ]
    assert frames[-1]["face_up"]["hands"] == report["hands"]
    assert frames[0]["view"]["hand"] == frames[0]["face_up"]["hands"][1]


def test_a_code_may_be_typed_loosely_and_guessing_is_limited(client):
    match = Scene().match
    typed = f" {match.code[:2].lower()} - {match.code[2:]}\n"
    assert all(client.get("/join", {"code": typed}).url == f"/t/{match.pk}" for _ in range(25))
    guesses = [client.get("/join", {"code": "0000"}).status_code for _ in range(42)]
    assert (guesses[0], guesses[-1]) == (404, 429)
    assert client.get("/join", {"code": match.code}).status_code == 429
    assert client.get("/join", {"code": match.code}, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_a_link_never_silently_points_a_friend_at_localhost(client, settings, monkeypatch):
    path = Scene().match.get_absolute_url()

    def page(host):
        return client.get(path, headers={"Host": host}).text

    assert "opens only on this computer" in page("localhost:8000")
    assert f"http://cards.test:8000{path}" in page("cards.test:8000")
    monkeypatch.setattr(links, "network_host", lambda: "192.0.2.7")
    assert f"http://192.0.2.7:8000{path}" in page("127.0.0.1:8000")
    assert 'class="qr"' in page("127.0.0.1:8000")
    settings.SITE_URL = "https://cards.example"
    assert f"https://cards.example{path}" in page("localhost")


def test_the_start_screens_options_reach_the_table(client):
    form = {
        "game": "eights",
        "people": 3,
        "bots": 1,
        "level": "hard",
        "casual": "on",
        "name": "Ada",
    }
    page = client.post(
        "/play/private", form | {"rule-draw": "3", "rule-target": "null"}, follow=True
    )
    match = Match.objects.get()
    assert (match.rules, match.seat_count, match.rated) == ({"draw": 3, "target": None}, 4, False)
    assert [(seat.user.name, seat.bot) for seat in match.seats.all()] == [
        ("Ada", ""),
        ("fern_bot", "hard@1"),
    ]
    assert "Draw up to three cards, then pass" in page.text


def test_a_seek_joins_the_oldest_room_whose_player_is_there(client):
    WebProcess.objects.create(process=PROCESS, beat_at=time.time(), up_since=0)
    gone, older, newer = scenes = [Scene(people=2, public=True) for _ in range(3)]
    for scene in scenes:
        scene.sit(0)
    gone.depart(0)
    front_page = client.get("/").text
    assert older.users[0].name in front_page
    assert f"/t/{gone.id}" not in front_page
    seeker = create_guest()
    assert seeks.seek(seeker, GAMES["eights"]).pk == older.id
    assert seeks.seek(seeker, GAMES["eights"]).pk == older.id
    assert seeks.seek(create_guest(), GAMES["eights"]).pk == newer.id


def test_a_seek_does_not_read_the_logs_of_rooms_whose_seekers_never_came(time_machine, monkeypatch):
    game, seekers, deserted = GAMES["eights"], [create_guest() for _ in range(3)], []
    for seeker in seekers:
        deserted.append(seeks.seek(seeker, game))
        time_machine.move_to(time.time() + seeks.ARRIVAL_SECONDS + 1)
    with monkeypatch.context() as patch:
        patch.setattr(store, "caught_up", lambda table: pytest.fail("A log was read."))
        fresh = seeks.seek(create_guest(), game)
    assert len({*deserted, fresh}) == 4
    assert seeks.seek(seekers[0], game) == fresh
    assert seeks.seek(seekers[1], game) == deserted[1] == seeks.seek(create_guest(), game)


@pytest.mark.parametrize("who", ["the earlier", "the later"])
def test_two_who_wait_alone_meet_when_either_seeks_again(who):
    WebProcess.objects.create(process=PROCESS, beat_at=time.time(), up_since=0)
    first, second = Scene(public=True), create_guest()
    first.sit(0)
    first.depart(0)
    own = seeks.seek(second, GAMES["eights"])
    assert own.pk != first.id
    assert seeks.seek(second, GAMES["eights"]) == own
    first.arrive(0)
    mover, left, joined = (second, own.pk, first.id)
    if who == "the earlier":
        mover, left, joined = (first.users[0], first.id, own.pk)
    assert seeks.seek(mover, GAMES["eights"]).pk == joined
    assert store.load(left).ending == "never_dealt"


@pytest.fixture
def admin():
    client = Client()
    client.force_login(User.objects.create_superuser("Root", "plum orchard 41"))
    return client


def test_the_admin_lists_users_and_verdicts_and_verifies_again(admin, client):
    scene = Scene().deal()
    scene.do(playing.resign, 0)
    verify_match(scene.id)
    assert scene.users[0].name in admin.get("/admin/accounts/user/").text
    assert scene.id in admin.get("/admin/games/match/?verdict__exact=valid").text
    entry = LedgerEntry.objects.get()
    assert scene.id in admin.get(f"/admin/ratings/ledgerentry/{entry.pk}/change/").text

    action = {"action": "verify_again", "_selected_action": scene.id}
    assert "Replayed 1. Invalid: 0." in admin.post("/admin/games/match/", action, follow=True).text
    Match.objects.update(scores=[5, 5])
    client.force_login(scene.users[0])
    client.post("/admin/games/match/", action)
    assert scene.match.verdict == "valid"
    Match.objects.filter(pk=Scene().id).update(verdict="invalid")
    action["_selected_action"] = [scene.id, Scene().id]
    assert "Replayed 1. Invalid: 1." in admin.post("/admin/games/match/", action, follow=True).text
    assert scene.match.verdict == "invalid"


def test_a_profile_has_a_chart_and_its_matches(client, django_assert_max_num_queries):
    users = [create_guest("Zoë O'Neil"), create_guest()]
    for _ in range(4):
        scene = Scene(users=users, rules={"target": 1}).deal().play()
        verify_match(scene.id)
    with django_assert_max_num_queries(13):
        page = client.get("/players/zoë o'neil").text
    assert "<polyline" in page
    assert page.count('aria-label="Replay"') == 4
    assert "Zoë O&#x27;Neil" in page
    assert client.get("/players/nobody%00").status_code == 404


def test_the_migrations_are_up_to_date():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_room_codes_get_longer_when_the_short_ones_run_out(program, monkeypatch):
    monkeypatch.setattr("games.codes.ALPHABET", "A")
    body = {"game": "eights", "seats": 2}
    # With one letter there is only one invite too, so each is cleared for the next room.
    for code in ("AAAA", "AAAAA", "AAAAAA"):
        room = program.post("/api/v1/rooms", body, "application/json").json()
        Match.objects.update(invite="")
        assert room["code"] == code
        assert program.get(f"/api/v1/codes/{code.lower()}").json()["id"] == room["id"]
    assert program.post("/api/v1/rooms", body, "application/json").json()["code"] == "busy"
