"""Choosing an avatar, and what a table is told about its players."""

import re

import pytest
from django.conf import settings

from accounts.avatars import COLOURS, FACES, avatar_of
from accounts.models import User
from accounts.names import PLANTS
from accounts.users import anonymise
from ratings.models import Rating
from tests.support.tables import Scene, result


def players(client, scene):
    return {
        p["name"]: p for p in client.get(f"/api/v1/matches/{scene.id}/players").json()["players"]
    }


def test_people_who_join_together_look_different():
    assert len({avatar_of(User(pk=pk)).face for pk in range(500, 510)}) == 10


def test_a_chosen_avatar_shows_at_the_table_until_the_account_is_deleted(client, ada, bo):
    scene, drawn = Scene(users=[ada, bo]).deal(), avatar_of(ada)
    client.force_login(ada)
    face = next(each for each in FACES if each != drawn.face)
    client.post("/account", {"form": "avatar", "face": face, "colour": "sky"})
    assert players(client, scene)["Ada"].items() >= {"face": face, "colour": "sky"}.items()
    anonymise(ada)
    assert avatar_of(ada) == drawn


@pytest.mark.parametrize(("face", "colour"), [("fern", "sky"), ("owl", '"><b>'), ("", "")])
def test_nobody_can_choose_a_bots_face_or_an_unknown_colour(client, ada, face, colour):
    client.force_login(ada)
    answer = client.post("/account", {"form": "avatar", "face": face, "colour": colour})
    assert "must be one of" in answer.text
    ada.refresh_from_db()
    assert (ada.face, ada.colour) == ("", "")


def test_a_seat_shows_the_rating_for_its_own_game(client, ada, bo):
    result(Scene(users=[ada, bo], rules={"hands": 1}).deal().play())
    seated = players(client, Scene(users=[ada, bo]).deal())["Ada"]
    assert (seated["rating"], seated["provisional"]) == (Rating.objects.get(user=ada).mu, True)
    assert players(client, Scene(users=[ada, bo], game="holdem").deal())["Ada"]["rating"] is None


def test_the_page_can_draw_every_avatar():
    static = settings.ASSETS_DIR / "static"
    styles, script = (
        (static / name).read_text() for name in ("css/avatar.css", "js/board/avatar.js")
    )
    for words in (FACES, PLANTS, COLOURS):
        assert f'"{" ".join(words)}"' in script
    assert set(re.findall(r'data-face="(\w+)"', styles)) == {*FACES, *PLANTS}
    assert set(re.findall(r'data-colour="(\w+)"', styles)) == set(COLOURS)
