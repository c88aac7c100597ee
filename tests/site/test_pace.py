import pytest

from engine.errors import MalformedError
from table import pace
from tests.support.tables import Scene, result


@pytest.mark.parametrize(
    ("wishes", "seconds"), [([100, 100], 1), ([50, 50], 0.5), ([50, 100], 1), ([50, 170], 1.7)]
)
def test_bots_keep_the_pace_of_the_slowest_person(settings, wishes, seconds):
    settings.BOT_DELAY = 1
    scene = Scene(bots=["medium"], rules={"target": 1}).deal()
    for person, percent in enumerate(wishes):
        scene.do(pace.ask, person, percent=percent)
    seq = scene.play(until=lambda table: table.play.match.hand.turn == 2).table.seq
    assert scene.wait(seconds - 0.01).seq == seq
    assert scene.wait(0.02).seq == seq + 1
    assert result(scene.play())["ending"] == "target"


@pytest.mark.parametrize("percent", [0, 49, 201])
def test_nobody_can_stall_the_bots_or_hurry_them_past_a_call(percent):
    with pytest.raises(MalformedError, match="from 50 to 200"):
        Scene().deal().do(pace.ask, 0, percent=percent)


def test_asking_again_adds_nothing_to_the_log():
    scene = Scene().deal()
    position = scene.do(pace.ask, 0, percent=50).position
    assert scene.do(pace.ask, 0, percent=50).position == position
