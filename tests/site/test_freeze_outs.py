"""Hold'em at many tables."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.users import create_guest
from games.models import Match
from ratings.models import Rating
from table import playing
from table.state import Status
from tests.support.events import Evening
from verify.matches import set_voided

FOLD, CALL, ALL_IN = 0, 1, -1


@pytest.fixture(autouse=True)
def _same_draw_for_seats(monkeypatch):
    monkeypatch.setattr("clubs.events.creating.new_match_id", lambda: "freezeout")


def freeze_out(players, seats=3, **fields):
    fields.setdefault("rules", {"stack": 200})
    return Evening(players, game="holdem", format="freeze-out", seats=seats, **fields).start()


def play_a_hand(table, choice):
    if table.table.play is None:
        for person, player in enumerate(table.players):
            table.sit(person) if table.table.seat_of(player) is None else table.arrive(person)
        for person, player in enumerate(table.players):
            if not table.table.chairs[table.table.seat_of(player)].seed:
                table.give_seed(person)
    else:
        table.play(until=lambda now: now.status == Status.PLAYING)
    table.play(until=lambda now: now.status == Status.BETWEEN, choice=choice)


def chips(evening):
    return [row["chips"] for row in evening.seen_by()["standings"]]


def play_out(evening, total):
    for _ in range(40):
        for table in evening.tables():
            play_a_hand(table, ALL_IN)
        if evening.step()["status"] == "finished":
            return
        assert sum(chips(evening)) == total
    raise AssertionError("It never finished.")


def matches_rated():
    return sorted(Rating.objects.values_list("matches", flat=True))


def test_no_chip_is_made_or_lost_and_it_is_rated_once_until_a_table_is_voided():
    evening = freeze_out(7)
    assert sorted(len(table.users) for table in evening.tables()) == [2, 2, 3]
    evening.users.append(late := create_guest())
    evening.do("join", late)
    play_out(evening, total=1600)
    assert chips(evening) == [1600] + [0] * 7
    assert matches_rated() == [1] * 8
    assert set(Match.objects.values_list("rated", "verdict")) == {(False, "valid")}
    first, *_, last = evening.rows()
    assert Rating.objects.get(user=first).mu > 1500 > Rating.objects.get(user=last).mu
    for voided, count in (True, 0), (False, 1):
        set_voided(evening.seen_by()["matches"][0], voided)
        evening.step()
        assert matches_rated() == [count] * 8


def test_those_who_bust_together_are_placed_by_their_stacks():
    evening = Evening(6, game="holdem", format="freeze-out")
    before = dict(zip([user.pk for user in evening.users], (30, 50, 40, 70, 60, 45), strict=True))
    for user in evening.users:
        user.entries.update(chips=before[user.pk])
    (table,) = evening.start().tables()
    play_a_hand(table, ALL_IN)
    evening.step()
    busted = [user for user, row in evening.rows().items() if row["state"] == "out"]
    assert len(busted) > 1
    assert busted == sorted(busted, key=before.get, reverse=True)


def test_the_blinds_rise_by_the_clock_which_a_pause_stops(time_machine):
    evening = freeze_out(2, minutes=5, rules={"ante": 2})
    play_a_hand(evening.tables()[0], FOLD)
    time_machine.move_to(timezone.now() + timedelta(minutes=6))
    evening.step()
    (table,) = evening.tables()
    play_a_hand(table, FOLD)
    blinds = table.table.play.match.view(0)["blinds"]
    assert (blinds["big"], blinds["ante"]) == (30, 3)
    evening.do("pause")
    evening.step(), evening.step()
    assert (evening.tables(), table.match.ending) == ([], "last_hand")
    time_machine.shift(timedelta(hours=1))
    evening.do("pause", on=False)
    assert evening.step()["stage"] == 2
    assert sorted(evening.tables()[0].table.legs[0]["stacks"]) == sorted(table.match.scores)
    for _ in range(2):
        time_machine.shift(timedelta(minutes=5))
        evening.step()
    assert evening.do("join", create_guest(), 409)["code"] == "too_late"


def test_a_no_show_is_dealt_in_and_pays_blinds_and_can_take_their_seat():
    evening = freeze_out(3)
    (table,) = evening.tables()
    absent = table.users[2]
    table.sit(0), table.sit(1), table.wait(46)
    evening.step()
    (table,) = evening.tables()
    for step in (table.sit, table.give_seed):
        step(0), step(1)
    evening.step()
    for _ in range(3):
        play_a_hand(table, CALL)
    evening.step()
    assert (evening.row(absent)["state"], evening.seen_by(absent)["table"]) == ("absent", table.id)
    assert table.table.play.attendance.bot_moves(table.table.seat_of(table.players[2]))
    table.arrive(2)
    evening.step()
    assert (evening.row(absent)["state"], sum(chips(evening))) == ("playing", 600)


def test_a_freeze_out_that_nobody_comes_to_ends_by_itself_and_is_not_rated():
    evening = freeze_out(3, rules={"stack": 20, "blind": 40})
    evening.tables()[0].wait(46)
    for _ in range(20):
        if evening.step()["status"] == "finished":
            break
    assert (chips(evening), matches_rated()) == ([60, 0, 0], [])


def test_one_who_resigns_or_is_removed_is_placed_at_once_and_their_chips_stay_in_play():
    evening = freeze_out(6, rules={"stack": 40})
    first, second = evening.tables()
    first.deal().do(playing.resign, 0)
    evening.do("remove", user_id=second.users[0].pk)
    evening.step()
    assert [evening.row(table.users[0])["place"] for table in (first, second)] == [5, 6]
    evening.do("join", first.users[0], 409)
    play_out(evening, total=240)
    assert (sum(chips(evening)), matches_rated()) == (240, [1] * 5)


def test_a_table_that_fails_verification_gives_everybody_their_chips_back():
    evening = freeze_out(2)
    (table,) = evening.tables()
    table.deal().play(choice=ALL_IN)
    Match.objects.filter(pk=table.id).update(scores=[400, 400])
    assert evening.step()["status"] == "running"
    assert (chips(evening), len(evening.tables())) == ([200, 200], 1)


def test_bots_fill_a_freeze_out_which_is_then_not_rated():
    evening = freeze_out(2, seats=4, bots=True)
    assert sorted(row["kind"] for row in evening.rows().values()) == ["bot"] * 2 + ["guest"] * 2
    evening.do("end")
    play_a_hand(evening.tables()[0], FOLD)
    evening.step()
    assert (evening.step()["status"], sum(chips(evening)), matches_rated()) == ("finished", 800, [])


@pytest.mark.parametrize(
    ("casual", "words"), [(False, "Rated by final place"), (True, "Not rated")]
)
def test_a_table_says_how_its_event_is_rated(client, casual, words):
    (table,) = freeze_out(2, casual=casual).tables()
    client.force_login(table.users[0])
    page = client.get(f"/t/{table.id}").text.partition("<body")[2]
    assert [each for each in ("Rated by final place", "Not rated") if each in page] == [words]
