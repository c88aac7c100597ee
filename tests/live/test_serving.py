"""The ways to start the site."""

import json
import re
import runpy
import subprocess
import sys
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest
from django.core.exceptions import ImproperlyConfigured

from ops import services
from ops.serving import supervisor
from tests.support.plugin import remove_cluster
from tests.support.programs import Program, play_together
from tests.support.sites import CELERY, MANAGE, ROOT, Server, embedded_site, eventually, site_env


def play_a_rated_hand(server):
    ada, bo = Program(server), Program(server)
    room = ada.open_room(rules={"target": 1})
    with ada.socket(room) as first, bo.socket(room) as second:
        first.sit()
        second.sit()
        play_together(first, second)
    summary = ada.verdict(room)
    assert (summary["verdict"], summary["rated"]) == ("valid", True)


def test_a_match_of_people_and_bots_outlives_a_killed_embedded_server(tmp_path):
    with embedded_site(tmp_path) as server:
        programs = [Program(server) for _ in range(3)]
        room = programs[0].open_room(seats=5, bots=["easy", "hard"])
        with ExitStack() as stack:
            sockets = [stack.enter_context(program.socket(room)) for program in programs]
            for socket in sockets:
                socket.sit_trusting()
            before = play_together(*sockets, until=lambda s: s["status"] == "between")
            key = (tmp_path / "secret-key").read_text()
            server.kill()
        server.start()
        with ExitStack() as stack:
            sockets = [stack.enter_context(program.socket(room)) for program in programs]
            for socket, seen in zip(sockets, before, strict=True):
                assert (socket.state["seat"], socket.state["view"]) == (seen["seat"], seen["view"])
            play_together(*sockets)
        summary = programs[0].verdict(room)
        assert (summary["verdict"], summary["rated"]) == ("valid", False)
        assert (tmp_path / "secret-key").read_text() == key


def test_the_full_stack_restarts_each_dead_part_plays_and_stops(tmp_path):
    def parts(*words):
        return [
            part
            for part in psutil.Process(server.process.pid).children()
            if any(word in " ".join(command_of(part)) for word in words)
        ]

    try:
        with embedded_site(tmp_path, "--full") as server:
            kinds = ("bin/postgres", "redis-server", "--queues celery", "--no-worker")
            doomed = [parts(kind)[0] for kind in kinds]
            for part in doomed:
                part.kill()
            eventually(lambda: len(set(parts(*kinds)) - set(doomed)) == 5, seconds=120)
            with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
                eventually(lambda: client.get("/readyz").status_code == 200)
            play_a_rated_hand(server)
            everything = psutil.Process(server.process.pid).children(recursive=True)
            server.process.terminate()
            assert server.process.wait(timeout=120) == 0  # It gives each part 15 s.
            server.log.write_text("")  # The parts that lost Redis have logged tracebacks.
        assert not any(map(command_of, everything))
        assert not (tmp_path / "fairhand.sqlite3").exists()
        assert not (tmp_path / "full/postgres/cluster/postmaster.pid").exists()
    finally:
        remove_cluster(tmp_path / "full")


def command_of(process):
    """Empty once it has ended."""
    with suppress(psutil.NoSuchProcess):
        return process.cmdline()
    return []


def test_a_part_that_keeps_dying_stops_the_site(monkeypatch):
    monkeypatch.setattr(supervisor, "PAUSE_SECONDS", 0.01)
    part = supervisor.Supervised("The part", lambda: services.running(["false"]))
    part.start()
    with pytest.raises(services.ServiceError, match="The part keeps stopping"):
        supervisor.supervise([part])


def test_the_site_serves_where_twisted_cannot_adopt_a_socket(tmp_path):
    """As on Windows."""
    script = (
        "import django; django.setup()\n"
        "from twisted.internet import tcp; del tcp.Port._fromListeningDescriptor\n"
        "from ops.management.commands import serve; serve.CAN_ADOPT_SOCKETS = False\n"
        "from ops.cli import main; main()\n"
    )
    env = site_env(tmp_path, DJANGO_SETTINGS_MODULE="config.settings")
    with Server([sys.executable, "-c", script, "serve"], env) as server:
        play_a_rated_hand(server)


def test_the_demo_fills_its_own_boards_and_answers_a_seek(tmp_path):
    with embedded_site(tmp_path, "--demo") as server:
        program = Program(server)
        rows = program.get("leaderboard?game=eights")["rows"]
        assert {row["kind"] for row in rows} == {"demo"}
        assert {row["provisional"] for row in rows} == {True, False}

        for game in ("eights", "last-card"):
            runs = program.get(f"leaderboard?game={game}&ruleset=standard")["rows"]
            assert [row["on_device"] for row in runs] == [False] * 5 + [True]

        listed = httpx.get(f"{server.url}/clubs", trust_env=False, timeout=30).text
        club = program.get(re.search(r'href="/(clubs/\w+)"', listed)[1])
        events = [program.get(f"events/{each}") for each in club["events"]]
        assert [event["status"] for event in events] == ["running", "finished"]
        assert club["standings"]
        arena = f"events/{events[0]['id']}"
        with program.socket(eventually(lambda: program.get(arena)["matches"])[0]) as watcher:
            watcher.until(lambda state: state["view"].get("history"))  # Both demo players came.

        room = program.post("seek", game="eights")["id"]
        with program.socket(room) as socket:
            socket.sit()
            last = socket.play()
        assert (last["rules"]["target"], last["seats"][1]["kind"]) == (1, "demo")
        assert program.verdict(room)["rated"]

        name, password = re.search(r"name (\S+), password (\S+)", server.log.read_text()).groups()
        options = {"trust_env": False, "follow_redirects": True, "timeout": 30}
        with httpx.Client(base_url=server.url, **options) as browser:
            browser.get("/sign-in")
            form = {"username": name, "password": password, "next": "/admin/games/match/"}
            form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
            assert room in browser.post("/sign-in", data=form).text
            forged = browser.get("/admin/games/match/?verdict__exact=invalid&game=last-card")
            assert "1 match" in forged.text
    assert [path.parent.name for path in tmp_path.rglob("*.sqlite3")] == ["demo"]


def test_replay_needs_no_database_and_lets_the_bots_move(tmp_path):
    record = {
        "format": 1,
        "game": "eights",
        "engine": 1,
        "seats": [{"name": "ada"}, {"name": "fern_bot", "bot": "medium@1"}],
        "deal": {"position": {"hands": [["2d", "3c"], ["4d", "Kd"]], "discards": ["7d"]}},
        "actions": [[0, "play 2d"]],
    }
    (tmp_path / "good.json").write_text(json.dumps(record))
    env = site_env(tmp_path / "data", DATABASE_URL="postgres://nobody@127.0.0.1:1/none")
    command = [*MANAGE, "replay", "good.json", "missing.json", "--bots", "--json"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True)
    good, missing = map(json.loads, done.stdout.splitlines())
    assert (good["valid"], good["actions"]) == (True, [[0, "play 2d"], [1, "play Kd"]])
    assert (missing["error"]["code"], done.returncode) == ("malformed", 1)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("variable", ["FAIRHAND_BOT_DELAY", "FAIRHAND_RATE_LIMITS", "FAIRHAND_URL"])
def test_a_bad_setting_is_named(tmp_path, variable):
    env = site_env(tmp_path, **{variable: "soon"})
    done = subprocess.run([*MANAGE, "serve"], env=env, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert done.stderr.startswith(f"{variable} must")


SAFE = {"FAIRHAND_URL": "https://cards.example", "FAIRHAND_BEHIND_PROXY": "on"}


@pytest.mark.parametrize("program", ["serve", "daphne", "celery"])
def test_a_production_start_with_unsafe_settings_is_refused(tmp_path, program):
    command = {
        "serve": [*MANAGE, "serve", "--port", "0"],
        "daphne": [sys.executable, "-m", "daphne", "-p", "0", "config.asgi:application"],
        "celery": [*CELERY, "worker"],
    }[program]
    env = site_env(tmp_path, **SAFE, FAIRHAND_DEBUG="on", FAIRHAND_SECRET_KEY="hunter2")
    done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True, timeout=90)
    assert done.returncode != 0
    assert "Unset FAIRHAND_DEBUG" in done.stderr
    assert "Set FAIRHAND_SECRET_KEY" in done.stderr


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("FAIRHAND_URL", "http://cards.example"),
        ("FAIRHAND_BEHIND_PROXY", "off"),
        ("FAIRHAND_HSTS", "0"),
        ("FAIRHAND_DEMO", "on"),
        ("FAIRHAND_RATE_LIMITS", "off"),
        ("FAIRHAND_SECRET_KEY", "ab" * 40),
        ("FAIRHAND_OLD_SECRET_KEYS", "short"),
        ("FAIRHAND_METRICS_TOKEN", "short"),
    ],
)
def test_each_unsafe_setting_is_named_with_its_fix(monkeypatch, variable, value):
    for name, safe in (SAFE | {"FAIRHAND_PRODUCTION": "on"}).items():
        monkeypatch.setenv(name, safe)
    runpy.run_path(ROOT / "config/settings.py")
    monkeypatch.setenv(variable, value)
    with pytest.raises(ImproperlyConfigured, match=variable):
        runpy.run_path(ROOT / "config/settings.py")
