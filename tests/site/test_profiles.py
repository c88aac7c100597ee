"""What a profile shows, and to whom."""

from accounts.users import create_guest, rename
from ratings import ledger
from table import playing
from tests.site.test_score_boards import enter
from tests.support.tables import Scene, result


def finished(*users, **plan):
    scene = Scene(users=list(users), rules={"target": 1}, **plan).deal().play()
    result(scene)
    return scene.id


def test_others_see_only_rated_and_public_matches_and_the_owner_sees_all(client, ada, bo):
    listed = [finished(ada, bo), finished(ada, bo, casual=True, public=True)]
    private = finished(ada, bo, casual=True)
    for viewer in (None, bo, ada):
        if viewer:
            client.force_login(viewer)
        for path in (ada.get_absolute_url(), "/players/Ada"):
            page = client.get(path)
            assert all(match in page.text for match in listed)
            assert (private in page.text) == (viewer == ada)
            assert page.text.count("only you see this") == (viewer == ada)
            assert "no-store" in page["Cache-Control"]


def test_links_lead_to_the_same_person_after_another_takes_their_name(client, ada, bo):
    finished(ada, bo)
    enter("run", ada, 5)
    address = ada.get_absolute_url()
    rename(ada, "Ada Two")
    create_guest("Ada")
    for path in ("/leaderboard", "/scores", bo.get_absolute_url()):
        assert f'<a href="{address}"><bdi>Ada Two</bdi></a>' in client.get(path).text
    assert client.get(address).context["player"] == ada
    for missing in (0, ada.pk + 99, 10**30):
        assert client.get(f"/u/{missing}").status_code == 404


def test_both_profiles_say_why_a_place_did_not_follow_the_score(client, ada, bo):
    scene = Scene(users=[ada, bo]).deal()
    scene.do(playing.resign, 0)
    result(scene)
    assert ">Resigned, so placed last.<" in client.get(ada.get_absolute_url()).text
    winners = client.get(bo.get_absolute_url()).text
    assert "Placed above somebody who left, whatever the score." in winners
    assert "<bdi>Ada</bdi>: Resigned, so placed last." in winners


def test_a_profile_says_that_a_bot_played_for_the_person(client, ada, bo):
    scene = Scene(users=[ada, bo], rules={"target": 1}).deal()
    scene.depart(0)
    scene.wait(60)
    moves = result(scene.play())["seats"][0]["bot_moves"]
    assert moves > 1
    assert f"A bot made {moves} moves in this seat." in client.get(ada.get_absolute_url()).text


def test_a_deleted_account_has_no_rank(client, ada, bo):
    ledger.count_result("m", "eights", {ada.pk: 1, bo.pk: 2}, 1)
    assert "Number 1 " in client.get(ada.get_absolute_url()).text
    client.force_login(ada)
    client.post("/account/delete", {"name": ada.name})
    deleted = client.get(ada.get_absolute_url()).text
    assert "Number " not in deleted
    assert "No longer ranked" in deleted
    assert "Number 1 " in client.get(bo.get_absolute_url()).text
