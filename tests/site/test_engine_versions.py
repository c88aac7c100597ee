"""A made-up version 2 of Crazy Eights beside version 1. It plays Last Card, so no mix-up passes."""

import pytest

from engine.catalog import GAMES, VERSIONS, find_game
from engine.errors import VersionError
from engine.lastcard.game import LastCard
from engine.match import Deal, start_match
from engine.replay import replay_record
from engine.thinking import answer, question
from games import rooms
from games.records import build_record
from tests.site.test_device_runs import Device
from tests.support.tables import Scene, result

FIRST = GAMES["eights"]


@pytest.fixture
def release(monkeypatch):
    def release():
        second = LastCard()
        second.name, second.engine_version = "eights", 2
        monkeypatch.setitem(VERSIONS, ("eights", 2), second)
        monkeypatch.setitem(GAMES, "eights", second)
        return second

    return release


def test_the_catalog_gives_the_version_asked_for_or_else_the_newest(release):
    second = release()
    assert [find_game("eights", version) for version in (1, 2, None)] == [FIRST, second, second]
    with pytest.raises(VersionError, match=r"Unknown engine 2\. .* Hold.em is 1"):
        find_game("holdem", 2)


def test_a_match_in_play_keeps_its_rules_and_new_tables_get_the_newest(release):
    old = Scene(rules={"target": 1}).deal()
    second = release()
    new = Scene(rules={"target": 1}).deal()
    for scene, game in ((old, FIRST), (new, second)):
        assert result(scene.play())["rated"]
        assert scene.match.rule_book is game
        record = build_record(scene.match)
        assert record["engine"] == game.engine_version
        assert replay_record(record).error is None
        assert replay_record(record | {"engine": 3 - game.engine_version}).error
    assert rooms.rematch(old.match, old.users[0]).engine == 2


def test_a_run_token_keeps_the_rules_that_it_was_issued_under(release):
    device = Device()
    old = device.play(hands=1, game="eights", bots=["easy"])
    release()
    new = device.play(hands=1, game="eights")
    assert device.record["engine"] == 2
    assert [device.verdict(run)["verdict"] for run in (old, new)] == ["valid", "valid"]


def test_a_search_uses_the_rules_of_its_own_match(release):
    for game in (FIRST, release()):
        match = start_match(game, game.rules({}), 2, Deal("a secret", []))
        bots = [game.house_bot] * 2
        assert answer(question(match, bots)) == match.due(bots) is not None


def test_a_page_still_lists_a_match_of_an_unknown_version(client):
    scene = Scene(rules={"target": 1}).deal().play()
    match = scene.match
    match.engine = 9
    match.save()
    assert scene.id in client.get(scene.users[0].get_absolute_url()).text
