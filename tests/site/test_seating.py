import json

import pytest

from accounts.users import create_guest
from common.refusals import RefusedError
from engine.errors import CommitmentError, IllegalError
from engine.fairdeal import digest
from games import rooms, store
from table import playing, seating
from table.draft import drafted
from table.messages import table_state, viewer_state
from tests.support.tables import Scene


def test_cards_are_dealt_only_after_every_hash_and_then_every_seed():
    scene = Scene()
    assert scene.sit(0).status == "waiting"
    with pytest.raises(IllegalError):
        scene.give_seed(0)
    assert scene.sit(1).status == "seeding"
    table = scene.give_seed(0)
    assert table.status == "seeding"
    assert "seed 0" not in json.dumps([table_state(table), viewer_state(table, None)])
    assert scene.give_seed(1).play.match.deal.seeds == ["seed 0", "seed 1"]


def test_a_seed_must_match_its_hash():
    scene = Scene()
    scene.sit(0)
    scene.sit(1)
    with pytest.raises(CommitmentError):
        scene.do(seating.give_seed, 0, seed="another")


def test_sitting_twice_takes_one_seat_and_keeps_the_first_hash():
    scene = Scene()
    scene.sit(0)
    table = scene.do(seating.sit, 0, seed_hash=digest("second tab"))
    assert [chair.seed_hash for chair in table.chairs] == [digest("seed 0"), ""]


@pytest.mark.parametrize("change", ["leave", "replace"])
def test_a_change_after_the_hashes_are_shown_takes_a_new_master_and_new_seeds(change):
    scene = Scene()
    scene.sit(0)
    scene.sit(1)
    before = scene.give_seed(0)
    if change == "leave":
        scene.do(seating.leave, 1)
    else:
        scene.do(seating.sit, 1, seed_hash=digest("new"), replace=True)
    after = store.caught_up(before)
    assert after.status == "waiting"
    assert after.master == scene.match.master != before.master
    assert scene.match.commitment == digest(after.master)
    assert (after.chairs[0].seed_hash, after.chairs[0].seed) == ("", "")


def test_a_latecomer_watches_and_sees_no_hand():
    scene = Scene().deal()
    scene.players.append(store.player_of(create_guest()))
    with pytest.raises(RefusedError, match="no free seat"):
        scene.sit(2)
    for command in (playing.resign, playing.next_hand, playing.stop, playing.come_back):
        with pytest.raises(RefusedError, match="watching"):
            scene.do(command, 2)
    state = viewer_state(scene.table, scene.players[2])
    assert (state["seat"], state["legal"], state["view"]["hand"]) == (None, [], [])


def test_of_two_drafts_from_one_position_only_one_is_stored():
    scene, other = Scene().deal(), Scene().deal()
    table = scene.table

    def draw(table, scene):
        return drafted(table, lambda d: playing.move(d, scene.players[0], 0, "draw"), scene.now)

    assert len(store.commit([draw(table, scene)])) == 1
    bystander = draw(other.table, other)
    assert store.commit([draw(table, scene), bystander]) == [bystander]
    assert (scene.table.seq, other.table.seq, table.seq) == (1, 1, 0)


def test_a_rematch_is_one_room_with_a_new_master_in_which_the_other_leads():
    scene = Scene(rules={"target": 1}).deal().play()
    room = rooms.rematch(scene.match, scene.users[0])
    assert rooms.rematch(scene.match, scene.users[1]) == room
    assert [chair.player for chair in store.load(room.pk).chairs] == scene.players[::-1]
    assert (room.rules, room.rated) == ({"target": 1}, True)
    assert room.master != scene.match.master
    assert scene.table.rematch == (0, room.pk)
    with pytest.raises(RefusedError):
        rooms.rematch(scene.match, create_guest())


def test_there_is_no_rematch_of_a_match_in_play():
    scene = Scene().deal()
    with pytest.raises(IllegalError):
        rooms.rematch(scene.match, scene.users[0])


def test_only_an_open_ended_run_stops_and_only_between_hands():
    run = Scene(people=1, bots=["easy"], rules={"target": None}).deal()
    with pytest.raises(IllegalError):
        run.do(playing.stop, 0)
    assert run.play_a_hand().do(playing.stop, 0).ending == "stopped"
    with pytest.raises(IllegalError):
        Scene(rules={"target": 1000}).deal().play_a_hand().do(playing.stop, 0)


def test_a_seed_that_came_with_sit_outlasts_a_reseed():
    scene = Scene()
    scene.sit(0)
    scene.do(seating.sit, 1, seed_hash=digest("trusting"), seed="trusting")
    assert scene.do(seating.leave, 0).chairs[1].seed == "trusting"
