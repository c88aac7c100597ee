"""A program written against a release works with today's code."""

import json
import os
import re
import subprocess
import sys
from importlib import import_module

import pytest
import yaml
from jsonschema import Draft202012Validator

from tests.promises import probes
from tests.promises.releases import differences
from tests.support.programs import Program, play_together
from tests.support.runs import play_on_device
from tests.support.sites import ROOT, embedded_site

pytestmark = pytest.mark.xdist_group("promises")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with embedded_site(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest.fixture(scope="module")
def surfaces(release, tmp_path_factory):
    old = release.facts["surface"]
    return old, probes.surface(tmp_path_factory.mktemp("data"), given=json.dumps(old))


def takes_every_old_call(old, new):
    if old is None or new in (None, "missing"):
        return old is None and new != "missing"
    by_name = {name: (kind, optional) for name, kind, optional in new}
    in_order = [name for name, kind, _ in old if "POSITIONAL" in kind]
    return (
        [name for name, kind, _ in new if "POSITIONAL" in kind][: len(in_order)] == in_order
        and all(name in by_name and by_name.pop(name)[1] >= optional for name, _, optional in old)
        and all(optional for _, optional in by_name.values())
    )


def test_every_public_name_in_engine_and_lab_takes_the_same_arguments(surfaces):
    old, new = (surface["names"] for surface in surfaces)
    assert len(old) > 500
    assert [name for name in old if not takes_every_old_call(old[name], new[name])] == []


def test_every_route_command_flag_and_task_is_still_there(surfaces):
    def offered(surface):
        routes = {re.sub(r"<.*?>", "<>", route) for route in surface["routes"]}
        flags = {f"{name} {flag}" for name, each in surface["commands"].items() for flag in each}
        return routes | flags | set(surface["tasks"])

    old, new = map(offered, surfaces)
    assert old - new == set()


def test_modules_that_a_manual_named_import_from_where_they_were():
    assert import_module("games.table.state").Table is import_module("table.state").Table
    assert import_module("campfire.chapter").Chapter is import_module("campfire.epoch").Epoch


@pytest.mark.parametrize("command", probes.COMMANDS)
def test_a_command_prints_what_it_printed(release, tmp_path, command):
    printed = probes.printed_by(command, release.folder / "programs", tmp_path)
    assert list(differences(release.facts["printed"][command], printed)) == []


def run_program(release, name, *arguments):
    command = [sys.executable, "-B", release.folder / "programs" / name, *arguments]
    env = os.environ | {"NO_PROXY": "*", "PYTHONPATH": str(ROOT)}
    return subprocess.check_output(command, env=env, text=True, timeout=180)


def test_the_manuals_notebook_runs(release):
    assert 0 < float(run_program(release, "notebook.py")) < 1


@pytest.mark.parametrize("game", ["eights", "holdem"])
def test_the_manuals_bot_plays_a_match_that_verifies(release, site, game):
    room = re.search(r"/t/(\w+)/replay", run_program(release, "bot.py", site.url, game, "medium"))
    assert Program(site).verdict(room[1])["verdict"] == "valid"


class Checked(Program):
    """Holds each answer to a release's OpenAPI description, and notes what it has called."""

    def __init__(self, server, name, description, called):
        self.description, self.called = description, called
        super().__init__(server, name)

    def request(self, method, route, body=None):
        answer, path = super().request(method, route, body), "/" + route.partition("?")[0]
        paths = self.description["paths"]
        (known,) = [each for each in paths if re.fullmatch(re.sub("{.*?}", "[^/]+", each), path)]
        self.called.add(known)
        answer.raise_for_status()
        described = paths[known][method.lower()]["responses"][str(answer.status_code)]
        if "$ref" in described:
            described = self.description["components"]["responses"][
                described["$ref"].split("/")[-1]
            ]
        if content := described["content"].get("application/json"):
            components = {"components": self.description["components"]}
            Draft202012Validator(content["schema"] | components).validate(answer.json())
        return answer


def play_poker(ada, bo):
    room = ada.post("seek", game="holdem")["id"]
    with ada.socket(room) as first:
        first.sit()
        assert bo.post("seek", game="holdem")["id"] == room
        with bo.socket(room) as second:
            second.sit()
            play_together(first, second, until=lambda state: state["status"] == "between")
            second.send("resign")
            assert first.until_status("finished")["places"] == [1, 2]
    assert ada.verdict(room)["rated"]
    return room


def test_every_route_answers_as_the_release_described_it(release, site):
    description = yaml.safe_load((release.folder / "programs/openapi.yaml").read_bytes())
    called = set()
    ada, bo = (Checked(site, name, description, called) for name in ["Ada", "Bo"])
    match = f"matches/{play_poker(ada, bo)}"
    for route in ["me", "friends", "leaderboard?game=holdem", f"{match}/hands", f"{match}/hands/1"]:
        ada.get(route)
    for route in ["openapi.yaml", f"{match}/phh"]:
        ada.request("GET", route)
    ada.request("POST", "replays?hand=1", ada.get(f"{match}/record"))
    ada.post(f"{match}/review")
    assert ada.post(f"{match}/rematch")["id"] == bo.post(f"{match}/rematch")["id"]

    ada.post("ties", name=bo.name, do="befriend")
    bo.post("ties", name=ada.name, do="befriend")
    room = ada.post("rooms", game="eights", seats=2, casual=True)
    assert bo.get(f"codes/{room['code']}")["id"] == room["id"]
    with ada.socket(room["id"]) as socket:
        socket.sit()
        ada.post(f"matches/{room['id']}/invite", name=bo.name)
    message = ada.post(f"chat/@{bo.name}/messages", text="Hello")["id"]
    ada.post(f"messages/{message}/edit", text="Hello again")
    bo.post(f"messages/{message}/react", emoji="👍")
    bo.post(f"chat/@{ada.name}/membership", read_up_to=message)
    assert bo.get(f"chat/@{ada.name}")["unread"] == 0
    bo.post("reports", name=ada.name, text="A test.")
    ada.post(f"messages/{message}/delete")

    run = ada.post("runs", game="eights", bots=["easy"], seed="s", **ada.post("commitments"))
    actions, score = play_on_device(run["record"])
    ada.post("runs/submit", token=run["token"], actions=actions, score=score)
    assert set(description["paths"]) - called == {"/personal-links"}  # It takes only a cookie.
