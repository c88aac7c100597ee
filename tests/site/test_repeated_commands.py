"""A command at a dealt table is safe to send twice, as a double click or a second tab does."""

import pytest

from common.refusals import RefusedError
from table import deadlines, pace, playing
from table.messages import table_state
from tests.support.tables import Scene

OPEN_ENDED = {"target": None}


def assert_acts_once(scene, command, person, **arguments):
    before = scene.table.position
    after = scene.do(command, person, **arguments).position
    assert before < after == scene.do(command, person, **arguments).position


@pytest.mark.parametrize(
    "plan", [{"people": 2}, {"people": 3}, {"people": 1, "bots": ["easy"], "rules": OPEN_ENDED}]
)
def test_resign(plan):
    assert_acts_once(Scene(**plan).deal(), playing.resign, 0)


def test_stop_works_for_any_player_and_says_who_was_first():
    scene = Scene(3, rules=OPEN_ENDED).deal().play_a_hand()
    assert_acts_once(scene, playing.stop, 2)
    state = table_state(scene.do(playing.stop, 0))
    assert (state["ending"], state["stopped_by"]) == ("stopped", 2)


def test_next_and_a_late_next_does_not_skip_the_result_of_a_later_hand():
    scene = Scene(rules=OPEN_ENDED).deal().play_a_hand()
    assert_acts_once(scene, playing.next_hand, 0, hand=1)
    assert_acts_once(scene, playing.next_hand, 1)
    scene.play_a_hand()
    assert not scene.do(playing.next_hand, 0, hand=1).chairs[0].ready


def test_call_bot_return_and_pace():
    scene = Scene().deal()
    scene.wait(121)
    assert_acts_once(scene, deadlines.call_bot, 1, up_since=0)
    assert_acts_once(scene, playing.come_back, 0)
    assert_acts_once(scene, pace.ask, 0, percent=50)


def test_a_move_that_is_still_legal_is_not_made_again():
    scene = Scene(game="holdem").deal()
    (button,) = scene.table.awaited()
    scene.do(playing.move, button, seq=0, text="call")
    blind = 1 - button  # Who is last before the flop, and first after it.
    assert "check" in scene.do(playing.move, blind, seq=1, text="check").play.match.legal(blind)
    with pytest.raises(RefusedError, match="moved on"):
        scene.do(playing.move, blind, seq=1, text="check")
    assert scene.table.seq == 2
