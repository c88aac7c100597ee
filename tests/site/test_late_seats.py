"""A host who does not play, and a latecomer who takes over from a bot."""

import pytest

from accounts.users import create_guest
from chat.access import find_access
from common.refusals import RefusedError
from engine.errors import IllegalError
from engine.record import read_record
from games import store
from games.records import build_record
from games.replays import past_hands
from lab.phh.export import export_record
from lab.review import Reviewer
from table import hosting, playing
from table.messages import state_message
from table.terms import EVENT
from tests.support.tables import Scene, result

pytestmark = pytest.mark.django_db


def add_person(scene):
    scene.players.append(store.player_of(create_guest()))
    return len(scene.players) - 1


def hosted_by_a_watcher(**terms):
    scene = Scene(**terms)
    scene.sit(0)
    scene.do(hosting.host_only, 0)
    late = add_person(scene)
    scene.sit(1)
    scene.wait(3600)
    scene.sit(late)
    scene.give_seed(1)
    scene.give_seed(late)
    return scene


def test_a_host_who_does_not_play_keeps_the_role_and_can_end_the_table():
    scene = hosted_by_a_watcher(rules={"target": None}).play_a_hand()
    states = [state_message(scene.table, player, scene.now) for player in scene.players]
    assert [(s["is_host"], s["seat"]) for s in states] == [(True, None), (False, 0), (False, 1)]
    for _ in range(2):
        scene.do(playing.stop, 0)
    assert result(scene)["ending"] == "last_hand"


def test_a_host_is_in_the_players_chat_only_once_they_keep_the_role():
    def rooms(scene):
        return [k for k in ("table", "watch") if find_access(scene.users[0], f"{k}:{scene.id}")]

    assert (rooms(Scene()), rooms(hosted_by_a_watcher())) == (["watch"], ["table"])


def test_a_table_that_a_late_friend_can_join_has_a_chat(client):
    def has_chat(**terms):
        scene = Scene(people=1, bots=["easy"], **terms).deal()
        return client.get(f"/t/{scene.id}").context["has_chat"]

    assert has_chat()
    assert not has_chat(with_code=False)
    assert not has_chat(rules={"target": None})


def test_a_host_with_no_place_to_lose_cannot_kick_a_player_of_a_rated_match():
    bots = [store.player_of(create_guest())]
    with pytest.raises(IllegalError, match="no place to give up"):
        hosted_by_a_watcher().do(hosting.kick, 0, seat=1, accounts=bots)
    assert hosted_by_a_watcher(casual=True).do(hosting.kick, 0, seat=1, accounts=bots).kicked_users


def test_a_host_cannot_have_a_bot_play_on_in_somebody_elses_run():
    scene = Scene(people=1, bots=["easy"], rules={"target": None})
    scene.do(hosting.host_only, 0)
    scene.sit(runner := add_person(scene))
    assert scene.give_seed(runner).terms.is_run
    with pytest.raises(IllegalError, match="score board"):
        scene.do(hosting.kick, 0, seat=0, accounts=[store.player_of(create_guest())])


def test_a_latecomer_takes_over_and_the_record_says_who_played_what():
    scene = Scene(bots=["easy"], game="holdem", rules={"hands": 3}).deal().play_a_hand()
    late, bot = add_person(scene), scene.table.chairs[2].player
    scene.play(until=lambda table: table.play.match.number == 2)
    for _ in range(2):
        scene.do(hosting.take_over, late)
    with pytest.raises(RefusedError, match="no bot"):
        scene.do(hosting.take_over, add_person(scene))
    seat, name = result(scene.play())["seats"][2], scene.players[late].name
    assert (seat["name"], seat["bot"], seat["departure"]) == (name, None, None)
    assert seat["note"].startswith("A bot made ")
    record = build_record(scene.match)
    assert record["seats"][2] == {"name": bot.name, "bot": "easy@1", "taken_over_by": name}
    hands = past_hands(record, 1, with_unfinished=False)
    changes = [[change["why"] for change in hand["stand_ins"]] for hand in hands]
    assert changes == [["late", None], [], []]
    assert Reviewer(read_record(record), playouts=2).review()["seats"][2]["cost"] is not None
    first, _, last = export_record(record).split("\n\n")
    assert (bot.name in first, name in first, name in last) == (True, False, True)


@pytest.mark.parametrize("terms", [{"rules": {"target": None}}, {"preset": EVENT}])
def test_nobody_takes_over_in_a_run_or_at_a_table_with_no_host(terms):
    scene = Scene(people=1, bots=["easy"], **terms).deal()
    with pytest.raises(RefusedError, match="no bot"):
        scene.do(hosting.take_over, add_person(scene))
