"""What the page promises, and what its worker is told."""

import json
import re

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.template.loader import render_to_string

from campfire.labels import MEANINGS
from campfire.session import Session
from campfire.wire import Kind
from pages.campfire import page_context
from tests.campfire.networks import CRYPTO

CAVEAT = "Browsers cannot do Bluetooth between pages, so it is not offered."
RADIO = re.compile(r"blue[\s-]*tooth|\bBLE\b", re.IGNORECASE)


@pytest.fixture(scope="module")
def page():
    return render_to_string("campfire/page.html", page_context())


def test_the_page_says_that_bluetooth_is_not_offered(page):
    assert CAVEAT in page


def test_nothing_promises_bluetooth():
    root = settings.ASSETS_DIR
    patterns = ["templates/**/*.html", "static/js/**/*.js", "docs/campfire*.md", "pages/*.py"]
    files = [path for pattern in patterns for path in root.glob(pattern)]
    assert root / "templates/campfire/about.html" in files
    assert [path for path in files if RADIO.search(path.read_text().replace(CAVEAT, ""))] == []


def test_the_page_states_its_limits(page):
    for words in (
        '<span class="tag">experimental</span>',
        "has not been tried on real phones",
        "the dealer could see every card",
        "tampering is caught after the hand, not before",
        "the check shows folded hands",
    ):
        assert words in page


def test_the_export_overwrites_nothing(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(CommandError, match="not empty"):
        call_command("export_campfire", tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


def call(session, do, **fields):
    return json.loads(session.call(json.dumps({"do": do, **fields})))


def found(session, identity="11", opponents=0):
    terms = {"dealing": "dealer", "opponents": opponents}
    return call(session, "found", identity=identity * 32, name="Ada", **terms)


def test_a_table_of_bots_is_saved_with_every_signature_and_resumes():
    session = Session(CRYPTO)
    assert "room for 7 bots" in found(session, opponents=8)["refusal"]
    assert len(found(session, opponents=3)["table"]["players"]) == 4
    report = call(session, "ready")
    while report["table"]["scene"]:
        session, table = Session(CRYPTO), report["table"]
        assert call(session, "resume", memory=report["memory"])["table"] == table
        if report["is_bots_turn"]:
            report = call(session, "move_bot", seed=1)
        else:
            assert call(session, "move", move="fold", position=[0, 0])["wire"] == []
            assert call(session, "move", move="raise 1", position=table["position"])["refusal"]
            move = table["scene"]["legal"][1]
            report = call(session, "move", move=move, position=table["position"])
    assert report["table"]["last"]["check"]["verdict"] == "pass"


@pytest.mark.parametrize(("founder", "seat"), [("11", 0), ("22", None)])
def test_joining_ones_old_table_gives_back_the_seat(founder, seat):
    memory, session = found(Session(CRYPTO))["memory"], Session(CRYPTO)
    call(session, "join", identity="33" * 32, name="Ada", memory=memory)
    frame = found(Session(CRYPTO), founder)["wire"][0]["frame"]
    assert call(session, "hear", frames=[frame])["table"]["seat"] == seat


def test_wire_rows_name_their_sender_and_explain_themselves():
    assert set(MEANINGS) == set(Kind)
    session = Session(CRYPTO)
    rows = found(session, opponents=2)["wire"] + call(session, "ready")["wire"]
    assert {row["sender"] for row in rows} == {"Ada", "Ash", "Birch"}
    assert {row["sender"] for row in rows if row["direction"] == "sent"} == {"Ada"}
    assert (rows[0]["kind"], rows[0]["meaning"]) == ("found", "starts the table")

    genuine = next(row["frame"] for row in rows if row["kind"] == "accept")
    [row] = call(session, "hear", frames=[genuine[:-8] + "0" * 8])["wire"]
    assert (row["sender"], "false signature" in row["meaning"]) == ("unknown", True)
