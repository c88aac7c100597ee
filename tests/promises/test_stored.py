"""What users stored with a release opens whole in today's code."""

from contextlib import ExitStack

import pytest

from tests.promises import probes
from tests.promises.releases import PASSWORD, Returning, Visitor, differences
from tests.support.programs import play_together
from tests.support.runs import play_on_device
from tests.support.sites import MANAGE, ROOT, Server, new_database


def name_of(visitor):
    return visitor.get("/api/v1/me").json().get("name")


def check_people(server, facts):
    ada, bo = facts["members"].values()
    assert name_of(Visitor(server, cookies={"sessionid": facts["guest_session"]})) == "Zoë"
    assert name_of(Visitor(server, cookies={"sessionid": ada["session"]})) == "Ada"
    by_password, by_code, moderator = Visitor(server), Visitor(server), Visitor(server)
    by_password.submit("/sign-in", username="ada", password=PASSWORD)
    assert name_of(by_password) == "Ada"
    exported = by_password.get("/account/export").json()
    assert set(exported["matches"]) >= set(facts["matches"].values()) - {facts["matches"]["device"]}
    by_code.submit("/recover", username="Bo", code=bo["code"], password="eight of spades")
    assert name_of(by_code) == "Bo"
    moderator.submit("/sign-in", username="Keeper", password=PASSWORD)
    case = moderator.get(f"/admin/moderation/report/{facts['report']}/change/").text
    assert "A sore loser." in case
    assert "You only won by luck." in case


def check_history(server, facts):
    ada = Returning(server, facts["members"]["Ada"]["token"])
    answers = {route: ada.get(route) for route in facts["answers"]}
    assert list(differences(facts["answers"], answers)) == []
    ties = {"friends": [{"name": "Bo"}], "asking": ["Cy"], "asked": [], "blocked": ["Di"]}
    assert list(differences(ties, ada.get("friends"))) == []
    pages = ["/", "/leaderboard", "/scores", "/players/Ada", "/players/Di"]
    pages += [f"/t/{room}{end}" for room in facts["matches"].values() for end in ["", "/replay"]]
    stranger = Visitor(server)
    assert {page: stranger.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)


def check_ratings(env, facts):
    assert probes.ratings(env) == {"stored": facts["ratings"], "rebuilt": facts["ratings"]}


@pytest.mark.parametrize("database", ["SQLite", "Postgres", "moved to Postgres"])
def test_a_site_goes_on_from_where_it_stopped(release, tmp_path, database):
    facts, paused, run = release.facts, release.facts["paused"], release.facts["unused_run"]
    env = (release.on_postgres if database == "Postgres" else release.on_sqlite)(tmp_path)
    if database == "moved to Postgres":
        env["DATABASE_URL"] = new_database()
        probes.manage(ROOT, env, "move_to_postgres")
    with Server([*MANAGE, "serve"], env) as server:
        check_history(server, facts)
        check_ratings(env, facts)
        ada, bo = (Returning(server, each["token"]) for each in facts["members"].values())
        with ExitStack() as stack:
            sockets = [stack.enter_context(each.socket(paused["id"])) for each in (ada, bo)]
            assert list(differences(paused["state"], sockets[0].state)) == []
            play_together(*sockets)
        assert ada.verdict(paused["id"])["rated"]
        actions, score = play_on_device(run["record"])
        ada.post("runs/submit", token=run["token"], actions=actions, score=score)
        assert ada.verdict(run["id"])["verdict"] == "valid"
        check_people(server, facts)


@pytest.mark.parametrize("database", ["SQLite", "Postgres"])
def test_a_backup_restores(release, tmp_path, database):
    facts = release.facts
    env = release.env(
        tmp_path, **({} if database == "SQLite" else {"DATABASE_URL": new_database()})
    )
    probes.manage(ROOT, env, "restore", release.folder / "backup.jsonl.gz")
    with Server([*MANAGE, "serve"], env) as server:
        check_history(server, facts)
        ada = Returning(server, facts["members"]["Ada"]["token"])
        closed = ada.verdict(facts["paused"]["id"])
        assert (closed["ending"], closed["verdict"]) == ("restored", "valid")
        check_ratings(env, facts)
        check_people(server, facts)
