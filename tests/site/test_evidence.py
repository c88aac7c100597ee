"""What a case keeps and forgets, and who is told of its outcome."""

import time
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

from accounts import friends, users
from accounts.models import FormerName
from accounts.sanctions import FOR_GOOD
from chat import writing
from chat.access import direct_room
from chat.models import Message
from games import store
from moderation import judging, reports
from moderation.models import Refund, Report
from table import hosting
from tests.site.test_moderation import client_of, fresh, new_moderator, won_by
from tests.site.test_sent_twice import member
from tests.site.test_signing_in import signs_in
from tests.support.tables import Scene

migration = import_module("moderation.migrations.0004_bring_stored_cases_up_to_date")


def quarrel():
    pest, victim = users.create_guest("Pest"), users.create_guest("Victim")
    friends.befriend(pest, victim)
    friends.befriend(victim, pest)
    for author, text in [
        (victim, "Hello!"),
        (pest, "Hello!"),
        (victim, "my secret"),
        (pest, "rude"),
    ]:
        writing.send(author, direct_room(pest, victim), text)
    return reports.report(victim, pest, "Victim here, about my secret")


def delete(user):
    assert client_of(user).post("/account/delete", {"name": fresh(user).name}).url == "/"


def stored(case):
    case.refresh_from_db()
    return f"{case.text} {case.chat}"


@pytest.mark.parametrize("closed_first", [True, False])
def test_a_closed_case_keeps_nothing_of_a_deleted_reporter(closed_first):
    case, moderator = quarrel(), new_moderator()
    users.rename(case.reporter, "Renamed")
    if not closed_first:
        delete(case.reporter)
        assert "my secret" in stored(case)
        assert "Victim" not in str(case.chat)
    judging.act(moderator, case, "close", "Done", None)
    if closed_first:
        delete(case.reporter)
    page = client_of(moderator).get(f"/admin/moderation/report/{case.pk}/change/").text
    assert not any(word in page + stored(case) for word in ("Victim", "Renamed", "my secret"))
    assert [line["text"] for line in case.chat] == ["Hello!", "rude"]


def test_nor_of_a_bystander():
    scene = Scene(people=3).deal()
    for number, user in enumerate(scene.users):
        writing.send(user, f"table:{scene.id}", f"line {number}")
    case = reports.report(*scene.users[:2], "Rude", match=scene.match)
    judging.act(new_moderator(), case, "close", "Done", None)
    delete(scene.users[2])
    assert [line["text"] for line in Report.objects.get().chat] == ["line 0", "line 1"]


@pytest.mark.parametrize("is_open", [True, False])
def test_cases_that_the_first_release_stored_are_mended(is_open):
    case, ada, moderator = quarrel(), member(), new_moderator()
    judging.act(moderator, reports.open_case(moderator, ada), "rename", "Rude", None)
    FormerName.objects.all().delete()
    case.quoted.clear()
    by_name = [{key: line[key] for key in line.keys() - {"user_id"}} for line in case.chat]
    Report.objects.filter(pk=case.pk).update(chat=by_name, is_open=is_open)
    users.rename(case.subject, "Lamb")
    case.reporter.messages.all().delete()
    users.anonymise(case.reporter)

    for step in migration.Migration.operations:
        step.code(apps, None)
    assert ("my secret" in stored(case), "Victim" in str(case.chat)) == (is_open, False)
    pests = [line["text"] for line in case.chat if line["user_id"] == case.subject_id]
    assert (pests[-1], list(case.quoted.all())) == ("rude", [case.subject])
    assert signs_in("Ada") == ada


@pytest.mark.parametrize("about", ["match", "message", "person"])
@pytest.mark.parametrize("dealt", [True, False])
def test_a_kicked_players_report_has_the_chat_up_to_the_kick(about, dealt):
    scene = Scene(people=3)
    host, kicked, _ = scene.users
    _ = scene.deal() if dealt else [scene.sit(0), scene.sit(1)]
    insult = writing.send(host, f"table:{scene.id}", "an insult")
    scene.now = time.time()
    scene.do(hosting.kick, 0, seat=1, accounts=[store.player_of(users.bot_account(0))])
    later = writing.send(host, f"table:{scene.id}", "behind her back")
    Message.objects.filter(pk=later.pk).update(sent_at=F("sent_at") + timedelta(seconds=1))

    def send(user, **fields):
        body = {"user_id": host.pk, "text": "Rude"} | fields
        return client_of(user).post("/api/v1/reports", body, "application/json").status_code

    fields = {"match": {"match": scene.id}, "message": {"message": insult.pk}, "person": {}}
    assert send(kicked, **fields[about]) == 200
    assert [line["text"] for line in Report.objects.get().chat] == ["an insult"]
    assert send(kicked, message=later.pk) == send(users.create_guest(), message=insult.pk) == 404


def test_refunded_opponents_are_told_once_and_again_if_it_is_undone():
    moderator, cheat, ada = new_moderator(), users.create_guest("Cheat"), users.create_guest()
    match = won_by(cheat, ada).match
    lost = -ada.placings.get().change
    case = reports.report(ada, cheat, "Cheats", match=match)
    taken = [judging.act(moderator, case, kind, "Secret why", None) for kind in ("refund", "void")]
    assert (fresh(ada).has_notice, Refund.objects.get().user) == (True, ada)
    page = client_of(ada).get("/account/standing").text
    assert (f"+{lost:.1f}" in page, "Secret why" in page, fresh(ada).has_notice) == (1, 0, 0)
    for action in taken:
        judging.undo(moderator, case, action, "Cleared")
    assert fresh(ada).has_notice
    assert [each.change for each in ada.refunds.all()] == pytest.approx([-lost, lost])


def test_undoing_a_ban_ends_its_appeal():
    case, moderator = quarrel(), new_moderator()
    ban = judging.act(moderator, case, "ban", "Insults", FOR_GOOD)
    appeal = reports.appeal(case.subject, ban, "A joke")
    assert "in the queue" in client_of(case.subject).get("/account/standing").text
    judging.undo(moderator, case, ban, "Too harsh")
    assert "in the queue" not in client_of(case.subject).get("/account/standing").text
    assert not Report.objects.get(pk=appeal.pk).is_open
