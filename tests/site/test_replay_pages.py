"""Replays of huge hands and files, and of matches in which a bot stood in."""

import json

import pytest

from engine.record import read_record
from games import replays
from lab.review import Reviewer
from pages import replay_files
from table import playing
from tests.lab.test_phh_import import TEXT
from tests.site.test_holdem import act, holdem, view_file
from tests.support.long_records import folds, holdem_record, raising_war


def test_a_huge_hand_is_refused_whole_and_given_in_small_pages(client):
    data = json.dumps(raising_war(6000))
    refusal = view_file(client, data, hand=1)
    assert (refusal.status_code, "over 700 moves" in refusal.json()["message"]) == (413, True)
    assert len(view_file(client, data).content) < 2 * len(data)
    for move in (0, 3000, 6000):
        page = view_file(client, data, hand=1, move=move)
        assert len(page.content) < 1_500_000
        (frame,) = [frame for frame in page.json()["frames"] if frame["move"] == move]
        assert len(frame["view"]["history"]) == move + 2
    assert view_file(client, data, hand=1, move=10**6).status_code == 404


def test_the_pages_of_a_hand_are_all_its_frames(monkeypatch):
    monkeypatch.setattr(replays, "PAGE_STEPS", 200)
    record, paged = raising_war(300), []
    while len(paged) <= 300:
        paged += replays.frames(record, 1, 0, move=len(paged))
    assert paged == replays.frames(record, 1, 0)


def test_a_stored_hand_comes_in_pages_too(client, monkeypatch):
    scene = holdem(rules={"stack": 5000})
    act(scene, *[f"raise {20 * times}" for times in range(2, 30)])
    scene.do(playing.resign, 0)
    monkeypatch.setattr(replays, "PAGE_STEPS", 200)
    monkeypatch.setattr(scene.game, "longest_usual_hand", 20)
    route = f"/api/v1/matches/{scene.id}/hands/1"
    assert client.get(route).json()["code"] == "too_large"
    assert [frame["move"] for frame in client.get(f"{route}?move=1").json()["frames"]] == [
        0,
        1,
        2,
        3,
    ]


def test_one_page_of_a_file_holds_several_hands(client):
    frames = view_file(client, json.dumps(folds(20)), hand=2, move=1).json()["frames"]
    assert [frame["view"]["number"] for frame in frames[::2]] == [*range(2, 21)]


def test_a_file_of_hands_is_cut_up_once_and_a_bad_hand_spoils_only_itself(client):
    text = f"[1]\n{TEXT}[2]\nvariant = NT\n[3]\n{TEXT}"
    texts = view_file(client, text.encode("utf-16"), split=1).json()["texts"]
    answers = [view_file(client, each["text"], line=each["line"]).json() for each in texts]
    assert "line 14" in answers[1]["message"]
    assert answers[2] == view_file(client, text, part=3).json() | {"parts": 1}
    assert answers[2]["seats"][0]["name"] == "Zoë"


@pytest.mark.parametrize("data", [json.dumps(folds(4)), "[1]\n" * 4], ids=["record", "phhs"])
def test_a_file_of_too_many_hands_is_refused(client, monkeypatch, data):
    monkeypatch.setattr(replay_files, "MOST_HANDS", 3)
    monkeypatch.setattr(replay_files, "MOST_RECORD_HANDS", 3)
    assert view_file(client, data, split=1).json()["message"] == "It has over 3 hands."


def test_a_review_leaves_out_a_huge_hand():
    record = raising_war(102)
    record["actions"] += [[1, "fold"], [0, "fold"]]
    review = Reviewer(read_record(record), playouts=2).review()
    assert [hand["number"] for hand in review["hands"]] == [2]


def test_a_replay_says_when_and_why_a_bot_played(client):
    actions = [[1, "call"], [0, "check"], [0, "check"], [1, "fold"], [0, "fold"]]
    events = [[1, 0, "cover"], [2, 0, "return"], [4, 0, "resign"]]
    about = view_file(client, json.dumps(holdem_record(actions, events=events))).json()
    assert [[[*change.values()] for change in hand["stand_ins"]] for hand in about["hands"]] == [
        [[1, 3, 0, "away"], [2, 5, 0, None], [4, 7, 0, "resigned"]],
        [[4, 2, 0, "resigned"]],
    ]
    assert about["seats"][0]["note"] == "Resigned, so placed last. A bot made 2 moves in this seat."


def test_a_resignation_in_the_first_hand_is_explained_and_downloads_as_phh(client):
    scene = holdem()
    scene.do(playing.resign, 1)
    assert "Resigned, so placed last.</small>" in client.get(f"/t/{scene.id}/replay").text
    assert "d dh p2 " in client.get(f"/api/v1/matches/{scene.id}/phh").text
