"""Whenever a place does not follow the score, or a bot played for somebody, the result says so."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from accounts.users import bot_account
from games import store
from games.models import Match, Seat
from games.summaries import listed_for, summaries
from table import hosting, playing
from table.messages import table_state, turn_state
from table.notes import Stint, notes_for
from tests.support.tables import Scene, result


def seats_of(scene, field):
    return [seat[field] for seat in table_state(scene.table)["seats"]]


def kick(scene, seat):
    scene.do(hosting.kick, 0, seat=seat, accounts=[store.player_of(bot_account(0))])


def played_out():
    return Scene(rules={"target": 50}).deal().play()


def two_of_three_resign():
    scene = Scene(3).deal()
    scene.do(playing.resign, 2)
    scene.do(playing.resign, 0)
    return scene


def away_throughout():
    scene = Scene(rules={"target": 50}).deal()
    scene.depart(0)
    scene.wait(46)
    return scene.play()


def kicked_at_once():
    scene = Scene(rules={"target": 50}).deal()
    kick(scene, 1)
    return scene.play()


STORIES = [
    (played_out, [None, None]),
    (two_of_three_resign, ["resigned", None, "resigned"]),
    (away_throughout, ["absent", None]),
    (kicked_at_once, ["forfeited", "kicked"]),
]


@pytest.mark.parametrize(("story", "departures"), STORIES)
def test_the_state_the_summary_and_the_migration_tell_one_story(story, departures):
    scene = story()
    seats = result(scene)["seats"]
    assert [seat["departure"] for seat in seats] == seats_of(scene, "departure") == departures
    assert [seat["note"] for seat in seats] == seats_of(scene, "note")
    assert [seat["user_id"] for seat in seats] == [user.pk for user in scene.users]
    for number, seat in enumerate(seats):
        moves = scene.match.log.filter(kind="move", seat=number).count()
        is_all_the_bots = seat["departure"] in ("absent", "kicked")
        assert seat["bot_moves"] == (moves if is_all_the_bots else 0)
        assert (f"A bot made {moves} moves" in (seat["note"] or "")) == is_all_the_bots
    assert any(seat["note"] for seat in seats) == any(departures)

    Seat.objects.update(departure="", bot_moves=0)
    migration = import_module("games.migrations.0003_fill_in_departures")
    migration.fill_in(apps, SimpleNamespace(connection=connection))
    assert result(scene)["seats"] == seats


@pytest.mark.parametrize(
    ("departures", "scores", "places", "notes"),
    [
        ([None, None], [5, 5], [1, 1], [None, None]),
        (
            [None, "absent"],
            [0, 404],
            [1, 2],
            [
                "Placed above somebody who left, whatever the score.",
                "Left over a third of the moves to a bot, so placed last.",
            ],
        ),
        (
            ["resigned", None, "resigned"],
            [0, 9, 0],
            [2, 1, 3],
            ["Resigned, so placed above only others who left.", None, "Resigned, so placed last."],
        ),
        (
            [None, None, None],
            [600, 0, 0],
            [1, 3, 2],
            [None, *["Level on score, so placed by who stayed in longer."] * 2],
        ),
    ],
)
def test_notes(departures, scores, places, notes):
    assert notes_for([Stint(each, 0) for each in departures], scores, places) == notes


def test_a_page_of_summaries_reads_no_log(django_assert_num_queries):
    for _ in range(3):
        two_of_three_resign()
    matches = list(Match.objects.with_players())
    with django_assert_num_queries(1) as queries:
        assert all(summary["seats"][0]["note"] for summary in summaries(matches))
    assert "logentry" not in queries[0]["sql"]


def test_the_place_that_a_resigner_is_told_is_the_one_that_they_get():
    scene = Scene(3).deal()
    assert seats_of(scene, "place_on_leaving") == [3, 3, 3]
    scene.do(playing.resign, 2)
    assert seats_of(scene, "place_on_leaving")[0] == 2
    scene.do(playing.resign, 0)
    assert result(scene)["seats"][0]["place"] == 2


def test_a_kicked_persons_seat_still_names_them():
    scene = Scene().deal()
    kick(scene, 1)
    person = scene.users[1]
    assert seats_of(scene, "replaced") == [None, {"user_id": person.pk, "name": person.name}]
    assert seats_of(scene, "user_id") == [scene.users[0].pk, bot_account(0).pk]


def test_the_countdown_for_a_disconnected_player_ends_as_the_bot_takes_over():
    scene = Scene(public=True).deal()

    def away():
        return turn_state(scene.table, scene.now, up_since=0)["away"]

    assert away() == []
    scene.depart(1)
    scene.wait(15)
    assert away() == [{"seat": 1, "cover_in": 30}]
    scene.wait(30.1)
    assert (away(), seats_of(scene, "covered")) == ([], [False, True])


def test_the_move_that_wins_back_a_place_is_shown_at_once():
    scene = Scene(public=True).deal()
    scene.wait(60)
    scene.do(playing.come_back, 0)
    assert seats_of(scene, "departure")[0] == "absent"
    table = scene.play(until=lambda table: not table.play.attendance.departure(0)).table
    assert (table.status, table.only_moves_since) == ("playing", table.position)


@pytest.mark.parametrize(
    ("plan", "is_listed", "words"),
    [
        ({}, True, "anybody can replay it from the players’ profiles"),
        ({"public": True, "casual": True}, True, "anybody can replay it"),
        ({"casual": True}, False, "only people who have its link"),
        ({"people": 1, "bots": ["easy"], "rules": {"target": None}}, False, "the score board"),
    ],
)
def test_a_table_says_who_will_see_its_cards_and_profiles_keep_to_it(plan, is_listed, words):
    scene = Scene(**plan)
    assert words in table_state(scene.table)["audience"] == scene.match.audience_in_words()
    scene.deal().do(playing.resign, 0)
    player, match = scene.users[0], scene.match
    assert list(listed_for(player, player)) == [match]
    assert match.is_listed == is_listed
    for other in (None, bot_account(3)):
        assert list(listed_for(player, other)) == ([match] if is_listed else [])
