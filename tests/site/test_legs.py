"""A table that a tournament starts from given stacks, and closes between hands."""

from functools import partial

import pytest

from games import store
from games.records import build_record
from table import legs
from table.messages import state_message
from tests.support.tables import Scene, result

pytestmark = pytest.mark.django_db


def test_a_leg_is_verified_and_never_rated():
    scene = Scene(people=3, game="holdem", rules={"level": None})
    store.act(scene.id, partial(legs.set_opening, stacks=[4000, 300, 200], button=0))
    state = state_message(scene.table, None, scene.now)
    assert (state["opening"]["stacks"], state["rated"]) == ([4000, 300, 200], False)
    scene.deal()
    for _ in range(2):
        store.act(scene.id, partial(legs.set_blinds, blind=50, ante=5))
    scene.play(until=lambda table: table.play.match.number == 2)
    assert store.act(scene.id, legs.call_last_hand).status == "playing"
    summary = result(scene.play())
    assert (summary["ending"], summary["rated"]) == ("last_hand", False)
    assert [seat["score"] for seat in summary["seats"]] == [4035, 285, 180]
    assert [leg["hand"] for leg in build_record(scene.match)["legs"]] == [1, 2]


def test_a_match_of_a_fixed_number_of_hands_is_rated():
    summary = result(Scene(rules={"target": None, "hands": 2}).deal().play())
    assert (summary["ending"], summary["rated"], summary["run"]) == ("target", True, False)
