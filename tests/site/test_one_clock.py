"""Nobody is at two clocked tables unless they chose it."""

from functools import partial

import pytest
from django.test import Client

from accounts import tokens
from accounts.users import create_guest
from common.refusals import RefusedError
from engine.catalog import GAMES
from engine.fairdeal import digest
from games import clashes, rooms, seeks, store
from games.models import Match
from table import playing, seating
from tests.support.tables import Scene

EIGHTS, HOLDEM = GAMES["eights"], GAMES["holdem"]


def sit(user, match_id):
    command = partial(seating.sit, player=store.player_of(user), seed_hash=digest("seed"))
    return clashes.sit_at_one_table(user, match_id, command)


def open_tables(user):
    return set(Match.objects.open().seating(user).values_list("pk", flat=True))


def test_a_second_seek_replaces_the_first_unless_both_are_chosen():
    user = create_guest()
    seeks.seek(user, EIGHTS)
    holdem = seeks.seek(user, HOLDEM)
    assert open_tables(user) == {holdem.pk}
    eights = seeks.seek(user, EIGHTS, several_tables=True)
    # The page does both of these by itself, and must not undo the choice.
    sit(user, eights.pk)
    assert seeks.seek(user, HOLDEM) == holdem
    assert open_tables(user) == {holdem.pk, eights.pk}


def test_accepting_a_rematch_withdraws_a_seek_but_being_offered_one_does_not():
    played = Scene(public=True, rules={"target": 1}).deal().play()
    offerer, seeker = played.users
    rematch = rooms.rematch(played.match, offerer)
    seek = seeks.seek(seeker, HOLDEM)
    assert open_tables(seeker) == {seek.pk, rematch.pk}
    sit(seeker, rematch.pk)
    assert open_tables(seeker) == {rematch.pk}


@pytest.mark.parametrize("first", ["public match", "private match", "private room"])
@pytest.mark.parametrize("second", ["seek", "private room", "another's seek"])
def test_a_clocked_match_or_private_seat_is_never_given_up_for_another(first, second):
    scene = Scene(public=first == "public match", clocked=True)
    scene.sit(0) if first == "private room" else scene.deal()
    user, other = scene.users[0], Scene(game="holdem", public="seek" in second, clocked=True)
    with pytest.raises(clashes.ClashError, match="Crazy Eights") as refusal:
        seeks.seek(user, EIGHTS) if second == "seek" else sit(user, other.id)
    assert refusal.value.match_id == scene.id
    assert open_tables(user) == {scene.id}


def test_tables_without_a_clock_and_matches_that_one_has_left_do_not_count():
    resigned = Scene(people=3, clocked=True).deal()
    resigned.do(playing.resign, 0)
    user = resigned.users[0]
    unclocked = Scene(users=[user, create_guest()]).deal()
    seek = seeks.seek(user, EIGHTS)
    assert open_tables(user) == {resigned.id, unclocked.id, seek.pk}


def test_a_seat_that_is_refused_costs_no_seek():
    user, full = create_guest(), Scene(clocked=True)
    full.sit(0)
    full.sit(1)
    seek = seeks.seek(user, EIGHTS)
    with pytest.raises(RefusedError, match="no free seat"):
        sit(user, full.id)
    assert open_tables(user) == {seek.pk}


@pytest.mark.parametrize(
    ("sender", "choice", "status"),
    [("token", None, 200), ("token", False, 409), ("cookie", None, 409), ("cookie", True, 200)],
)
def test_a_program_has_chosen_by_asking_and_a_page_has_not(sender, choice, status):
    user, client = Scene(public=True).deal().users[0], Client()
    if sender == "token":
        client = Client(headers={"Authorization": f"Bearer {tokens.issue_api_token(user)}"})
    else:
        client.force_login(user)
    body = {"game": "eights", "several_tables": choice}
    assert client.post("/api/v1/seek", body, "application/json").status_code == status
