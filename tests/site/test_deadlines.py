import pytest

from engine.errors import IllegalError
from games.models import WebProcess
from games.tasks import sweep
from table import deadlines, playing
from table.terms import DAY
from tests.support.tables import PROCESS, Scene


def covered(table):
    return [seat for seat in table.people() if table.play.attendance.is_covered(seat)]


def test_the_house_bot_covers_an_absent_seat_after_the_grace_and_hands_it_back_at_once():
    scene = Scene().deal()
    scene.depart(0)
    assert (covered(scene.wait(44)), scene.table.seq) == ([], 0)
    assert covered(scene.wait(2)) == [0]
    assert scene.table.seq > 0
    assert covered(scene.arrive(0)) == []


def test_a_private_table_has_no_clock_but_the_others_may_call_the_bot_after_two_minutes():
    scene = Scene().deal()
    scene.wait(119)
    with pytest.raises(IllegalError):
        scene.do(deadlines.call_bot, 1, up_since=0)
    assert covered(scene.wait(DAY)) == []
    with pytest.raises(IllegalError):
        scene.do(deadlines.call_bot, 0, up_since=0)
    assert covered(scene.do(deadlines.call_bot, 1, up_since=0)) == [0]


def test_the_clock_hands_an_idle_seat_to_the_bot_which_moves_before_it_can_be_taken_back():
    scene = Scene(public=True).deal()
    assert covered(scene.wait(59)) == []
    table = scene.wait(1)
    assert (covered(table), table.seq) == ([0], 1)
    assert covered(scene.do(playing.come_back, 0)) == []


def test_reconnecting_again_and_again_does_not_stop_the_clock():
    scene = Scene(public=True).deal()
    for _ in range(6):
        scene.wait(25)
        scene.depart(0)
        scene.arrive(0)
    assert scene.table.seq > 0


def test_a_drop_just_before_the_clock_runs_out_still_gets_its_grace():
    scene = Scene(public=True).deal()
    scene.wait(58)
    scene.depart(0)
    assert covered(scene.wait(31)) == []


def test_the_clock_deals_the_next_hand_and_covers_nobody():
    scene = Scene(public=True, rules={"target": 1000}).deal().play_a_hand()
    assert scene.wait(59).status == "between"
    table = scene.wait(2)
    assert (table.status, covered(table)) == ("playing", [])


@pytest.mark.parametrize(("public", "pause"), [(False, 7 * DAY), (True, 120)])
def test_an_empty_table_pauses_and_then_closes(public, pause):
    scene = Scene(public=public).deal()
    scene.depart(0)
    scene.depart(1)
    table = scene.wait(pause - 1)
    assert (table.status, table.seq, covered(table)) == ("playing", 0, [])
    assert scene.wait(2).ending == "abandoned"


def test_the_first_back_at_a_paused_table_does_not_cost_the_other_their_grace():
    scene = Scene().deal()
    scene.depart(0)
    scene.depart(1)
    scene.wait(DAY)
    scene.arrive(1)
    assert covered(scene.wait(40)) == []


def test_a_waiting_private_room_lasts_a_day_without_its_host():
    scene = Scene()
    scene.sit(0)
    scene.depart(0)
    assert scene.wait(DAY - 60).chairs[0].seated
    assert scene.wait(120).ending == "never_dealt"
    assert (scene.match.code, scene.match.verdict) == ("", "")


def test_a_stranger_who_withholds_a_seed_loses_the_seat():
    scene = Scene(public=True)
    scene.sit(0)
    scene.sit(1)
    scene.give_seed(0)
    table = scene.wait(46)
    assert (table.people(), table.reseeds, table.status) == ([0], 1, "waiting")


def test_every_wait_begins_again_after_an_outage():
    scene = Scene(public=True).deal()
    scene.depart(1)
    scene.now = scene.up_since = scene.now + 3600
    assert covered(scene.wait(44)) == []
    assert covered(scene.wait(2)) == [1]


def test_the_sweep_waits_while_the_site_is_down_then_notes_a_dead_process_and_closes_the_table():
    scene = Scene(public=True).deal()
    WebProcess.objects.create(process=PROCESS, beat_at=scene.now, up_since=0)
    position, later = scene.table.position, scene.now + 3600
    sweep(later)
    assert scene.table.position == position

    def sweep_at(now):
        WebProcess.objects.update_or_create(
            process="web-2", defaults={"beat_at": now, "up_since": later}
        )
        sweep(now)
        return scene.table

    table = sweep_at(later)
    assert ([chair.process for chair in table.chairs], table.seq) == (["", ""], 0)
    assert not sweep_at(later + 110).ending
    assert sweep_at(later + 130).ending == "abandoned"
