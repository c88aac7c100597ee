"""Clubs: their privacy, their roster, their season table, and what they keep about a person."""

import json

import pytest

from accounts import tokens
from accounts.sanctions import FOR_GOOD
from accounts.users import create_guest
from clubs.membership.access import chat_readers
from games.summaries import listed_for
from moderation import actions
from moderation.models import Action, Report
from pages.export import pieces
from tests.support.events import Evening, browser_of, club_of, get, post
from verify.matches import set_voided


@pytest.fixture
def club(ada, bo):
    return club_of(ada, bo)


def played_in(club, organiser, players):
    evening = Evening(players, organiser, club=club["id"], rounds=1).start()
    return evening, evening.play_round()[0]


def test_an_outsider_cannot_tell_a_private_club_or_its_matches_from_none(club, ada, bo):
    _, table = played_in(club, ada, [ada, bo])
    outsider = create_guest()
    assert table.match.rated
    assert get(outsider, f"clubs/{club['id']}", 404) == get(outsider, "clubs/nosuchclub", 404)
    for rest in ("", "/record", "/hands", "/hands/1"):
        get(bo, f"matches/{table.id}{rest}")
        refusal = get(outsider, f"matches/{table.id}{rest}", 404)
        assert refusal == get(outsider, f"matches/nosuchmatch{rest}", 404)
    for page in ("/", "/clubs", f"/u/{bo.pk}", f"/t/{table.id}/replay"):
        shown = browser_of(outsider).get(page).text
        assert "Thursday" not in shown
        assert f"/t/{table.id}" not in shown
    assert list(listed_for(bo, bo)) == [table.match]

    post(ada, f"clubs/{club['id']}/settings", public=True)
    assert get(outsider, f"clubs/{club['id']}")["invite"] is None
    get(outsider, f"matches/{table.id}/record")
    get(outsider, f"chat/{club['chat']}", 403)
    assert "Thursday" in browser_of(outsider).get("/clubs").text


def test_a_member_who_is_a_program_sees_the_clubs_matches(club, ada, bo, client):
    _, table = played_in(club, ada, [ada, bo])
    program = create_guest()
    headers = {"Authorization": f"Bearer {tokens.issue_api_token(program)}"}
    assert client.get(f"/api/v1/matches/{table.id}", headers=headers).status_code == 404
    post(program, f"clubs/{club['id']}/join", invite=f" {club['invite'].lower()} ")
    assert client.get(f"/api/v1/matches/{table.id}", headers=headers).status_code == 200


def test_a_removal_sticks(club, ada, bo):
    evening, route = Evening([ada, bo], ada, club=club["id"]).start(), f"clubs/{club['id']}"
    (table,) = evening.tables()
    table.deal()
    invite = post(ada, f"{route}/members", user_id=bo.pk, role="removed")["invite"]
    assert (table.match.ending, table.match.rated) == ("resignation", False)
    assert evening.row(bo)["state"] == "removed"
    assert chat_readers(club["chat"], [ada.pk, bo.pk]) == {ada.pk}
    assert post(bo, f"{route}/join", 403, invite=invite)["code"] == "removed"
    post(create_guest("Bo again"), f"{route}/join", 404, invite=club["invite"])
    post(ada, f"{route}/settings", public=True)
    post(bo, f"{route}/leave")
    post(bo, f"{route}/join", 403)
    post(ada, f"{route}/members", user_id=bo.pk, role="member")
    get(bo, f"chat/{club['chat']}")


def test_founding_and_joining_twice_do_it_once(club, ada, bo):
    assert club_of(ada, bo)["id"] == club["id"]
    assert len(get(ada, f"clubs/{club['id']}")["members"]) == 2


def test_house_rules_are_the_default_for_the_clubs_events(club, ada):
    post(ada, f"clubs/{club['id']}/rules", game="eights", rules={"draw": 1})
    made = {"name": "A", "game": "eights", "format": "arena", "club": club["id"]}
    assert post(ada, "events", **made)["rules"] == {"draw": 1}
    assert post(ada, "events", **made, rules={})["rules"] == {}


def test_the_season_table_adds_up_events_and_follows_a_void(club, ada, bo):
    evening, table = played_in(club, ada, [ada, bo])
    winner = evening.seen_by()["standings"][0]["name"]

    def season():
        rows = get(bo, f"clubs/{club['id']}")["standings"]
        return [(row["name"] == winner, row["points"], row["wins"]) for row in rows]

    assert season() == [(True, 2, 1), (False, 1, 0)]
    set_voided(table.id, True)
    evening.step()
    assert season() == []
    set_voided(table.id, False)
    evening.step()
    for _ in range(2):
        assert post(ada, f"clubs/{club['id']}/season", season=2)["standings"] == []
    kept = browser_of(bo).get(f"/clubs/{club['id']}/season.csv?season=1").text
    assert kept.splitlines()[:2] == ["place,name,points,events,wins", f"1,{winner},2,1,1"]


def test_a_report_quotes_the_club_and_a_ban_unlists_it_and_hands_it_over(club, ada, bo):
    post(ada, f"clubs/{club['id']}/settings", about="Rude words", public=True)
    report = Report.objects.get(pk=post(bo, f"clubs/{club['id']}/report", text="Look")["id"])
    assert (report.subject, "Rude words" in report.text) == (ada, True)
    actions.take(Action(kind="ban", subject=ada, until=FOR_GOOD), "Rude")
    assert "Thursday" not in browser_of(None).get("/clubs").text
    assert "Rude words" not in browser_of(bo).get(club["url"]).text
    post(bo, f"clubs/{club['id']}/settings", name="Polite cards")


def test_export_and_deletion_cover_clubs_and_events(club, ada, bo):
    finished, _ = played_in(club, ada, [ada, bo])
    own, lonely = Evening([bo], ada, name="Ada's birthday"), post(ada, "clubs", name="Ada's own")
    exported = json.loads("".join(pieces(ada)))
    assert [row["role"] for row in exported["clubs"]] == ["organiser"] * 2
    assert [row["event"] for row in exported["events"]] == [finished.id]
    assert len(exported["events_organised"]) == 2

    browser_of(ada).post("/account/delete", {"name": "Ada"})
    left = get(bo, f"clubs/{club['id']}")
    assert left["members"] == [{"user_id": bo.pk, "name": "Bo", "role": "organiser"}]
    assert own.seen_by(bo)["status"] == "finished"
    assert "Ada" not in json.dumps([left, finished.seen_by(bo), own.seen_by(bo)])
    post(bo, f"clubs/{lonely['id']}/join", 404, invite=lonely["invite"])
