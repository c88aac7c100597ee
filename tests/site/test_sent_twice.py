"""Each form, sent again as a browser would: with the page's own CSRF token, which is checked."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db import connection
from django.test import Client
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from accounts import tokens, users
from accounts.models import Token, User
from moderation import judging, reports
from moderation.models import Action, Report
from tests.site.test_accounts import PASSWORD, signed_in_as
from tests.site.test_moderation import client_of, fresh, new_moderator

NEW = "a new one 52"
either_way = pytest.mark.parametrize("answer", ["arrived", "lost"])


def browser(user=None, cookies=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    if cookies:
        client.cookies = deepcopy(cookies)
    return client


def filled(client, page, **fields):
    token = re.search(r'name="csrf-token" content="(\w+)"', client.get(page).text)[1]
    return fields | {"csrfmiddlewaretoken": token}


def twice(client, path, form, answer):
    """A double click drops the first answer and its cookies. A reload keeps them."""
    first = (client if answer == "arrived" else browser(cookies=client.cookies)).post(path, form)
    return first, client.post(path, form)


def member(name="Ada", email=""):
    user = users.create_guest()
    users.claim(user, name, PASSWORD, email)
    return user


def assert_one_working_code(client, user, answers):
    first, second = (each.context["secret"] for each in answers)
    assert first == second
    assert tokens.find_recovery_code(users.holders_of("Ada"), second).user == user
    assert client.get("/api/v1/me").json()["id"] == user.pk


@either_way
def test_a_recovery_shows_the_same_code(answer):
    ada, client = member(), browser()
    code = tokens.issue_recovery_code(ada)
    form = filled(client, "/recover", username="Ada", code=code, password=NEW)
    assert_one_working_code(client, ada, twice(client, "/recover", form, answer))


@either_way
def test_a_claim_shows_the_same_code(answer):
    client = browser(guest := users.create_guest())
    form = filled(client, "/account", form="claim", name="Ada", password=PASSWORD)
    assert_one_working_code(client, guest, twice(client, "/account", form, answer))


@either_way
@pytest.mark.parametrize("password", ["", NEW])
def test_saving_a_password_shows_the_same_code_and_a_new_page_gives_another(answer, password):
    client = browser(ada := member())
    form = filled(client, "/account", form="secure", current=PASSWORD, password=password)
    answers = twice(client, "/account", form, answer)
    assert_one_working_code(client, ada, answers)
    again = filled(client, "/account", form="secure", current=password or PASSWORD, password="")
    assert client.post("/account", again).context["secret"] != answers[0].context["secret"]


def test_a_token_is_made_once_shown_for_a_while_and_never_revived():
    client = browser(member())
    form = filled(client, "/account", form="new-token", label="bot")
    first, second = (each.context["secret"] for each in twice(client, "/account", form, "lost"))
    assert first == second
    Token.objects.update(created_at=timezone.now() - timedelta(minutes=11))
    assert "done already" in client.post("/account", form, follow=True).text
    Token.objects.get().delete()
    assert client.post("/account", form).context["secret"] != first


def test_after_signing_out_the_back_button_shows_no_code_and_signs_nobody_in():
    client = browser(users.create_guest())
    form = filled(client, "/account", form="claim", name="Ada", password=PASSWORD)
    client.post("/account", form)
    client.post("/sign-out", filled(client, "/account"))
    assert client.post("/account", form).url.startswith("/sign-in")
    assert not signed_in_as(client)


def test_another_site_cannot_replay_a_recovery_to_sign_a_browser_in():
    form = {"username": "Ada", "code": tokens.issue_recovery_code(member()), "password": NEW}
    assert Client().post("/recover", form).status_code == 200
    victim = browser(users.create_guest("Victim"))
    assert victim.post("/recover", form).status_code == 403
    assert victim.post("/sign-in", form).status_code == 403
    assert victim.post("/account", {"name": "Forged"}).status_code == 403
    link = tokens.issue_personal_link(users.create_guest())
    assert victim.post(f"/account/link/{link}").status_code == 403
    assert signed_in_as(victim).name == "Victim"


@either_way
def test_signing_in_and_a_personal_link(answer):
    ada = member()
    link = f"/account/link/{tokens.issue_personal_link(ada)}"
    late = browser()
    late_form = filled(late, link)
    for path in ("/sign-in", link):
        client = browser()
        form = filled(client, path, username="Ada", password=PASSWORD)
        assert [each.url for each in twice(client, path, form, answer)] == ["/", "/"]
        assert signed_in_as(client) == ada
    assert late.post(link, late_form).status_code == 410


@either_way
def test_a_newcomer_becomes_one_guest(answer):
    client = browser()
    twice(client, "/account/guest", filled(client, "/", name="Ada"), answer)
    assert [signed_in_as(client)] == list(User.objects.filter(name__startswith="Ada"))
    other = browser()
    other.post("/account/guest", filled(other, "/", name="Ada"))
    assert signed_in_as(other) != signed_in_as(client)


@either_way
def test_a_deletion_reports_no_failure(answer):
    client = browser(users.create_guest("Ada"))
    _, second = twice(client, "/account/delete", filled(client, "/account", name="Ada"), answer)
    assert "that is done" in client.get(second.url).text


def test_one_reset_email_and_one_new_password(settings, mailoutbox):
    settings.CAN_SEND_EMAIL = True
    ada, client = member(email="ada@cards.example"), browser()
    twice(client, "/recover/email", filled(client, "/recover/email", email=ada.email), "lost")
    assert len(mailoutbox) == 1
    who = urlsafe_base64_encode(str(ada.pk).encode())
    path = client.get(f"/recover/{who}/{default_token_generator.make_token(ada)}").url
    form = filled(client, path, new_password1=NEW, new_password2=NEW)
    assert [each.url for each in twice(client, path, form, "lost")] == ["/sign-in"] * 2


@pytest.mark.parametrize("kind", ["warn", "mute", "ban", "rename", "refund", "close"])
def test_a_moderator_acts_once_and_one_undo_is_enough(kind):
    pest = users.create_guest("Pest")
    client, case = client_of(new_moderator()), reports.report(users.create_guest(), pest, "Rude")
    path = f"/admin/moderation/report/{case.pk}/change/"
    for _ in range(2):
        page = client.post(path, {"kind": kind, "length": "a day", "reason": "Rude"}, follow=True)
        assert 'class="error"' not in page.text
    undo = {"undo": Action.objects.get().pk, "reason": "A mistake"}
    for _ in range(2):
        assert 'class="error"' not in client.post(path, undo, follow=True).text
    assert Action.objects.count() == 2
    assert (fresh(pest).name, fresh(pest).is_silenced, fresh(pest).banned_until) == (
        "Pest",
        0,
        None,
    )


def test_a_longer_ban_or_a_second_bad_name_is_a_new_action():
    moderator, pest = new_moderator(), users.create_guest("Pest")
    case = reports.open_case(moderator, pest)
    for days in (1, 7):
        ban = judging.act(moderator, case, "ban", "Rude", timezone.now() + timedelta(days=days))
        judging.act(moderator, case, "rename", "Rude", None)
        users.rename(fresh(pest), f"Worse {days}")
    assert Action.objects.count() == 4
    form, path = {"undo": ban.pk, "reason": "x"}, f"/admin/moderation/report/{case.pk}/change/"
    assert "Another still stands: Ban" in client_of(moderator).post(path, form, follow=True).text


def test_a_report_a_case_and_an_appeal_are_each_filed_once():
    moderator, pest, victim = new_moderator(), users.create_guest(), client_of(users.create_guest())
    for _ in range(2):
        victim.post("/api/v1/reports", {"user_id": pest.pk, "text": "Rude"}, "application/json")
        opening = {"action": "open_case", "_selected_action": pest.pk}
        client_of(moderator).post("/admin/accounts/user/", opening)
        warning = judging.act(moderator, Report.objects.earliest("pk"), "warn", "Rude", None)
        appeal = {"action": warning.pk, "text": "A joke"}
        assert client_of(pest).post("/account/standing", appeal).status_code == 302
    wordings = [report.wording for report in Report.objects.order_by("pk")]
    assert wordings == ["Rude", "Opened by Mod.", "A joke"]


@pytest.mark.django_db(transaction=True)
def test_the_same_holds_when_they_arrive_at_once():
    def at_once(client, path, form):
        def send(_):
            try:
                return browser(cookies=client.cookies).post(path, form)
            finally:
                connection.close()

        with ThreadPoolExecutor(4) as threads:
            return list(threads.map(send, range(4)))

    ada, client = member(), browser()
    code = tokens.issue_recovery_code(ada)
    form = filled(client, "/recover", username="Ada", code=code, password=NEW)
    pages = at_once(client, "/recover", form)
    assert len({re.search(r'id="secret">(.*?)<', page.text)[1] for page in pages}) == 1

    client = browser(moderator := new_moderator())
    path = f"/admin/moderation/report/{reports.open_case(moderator, ada).pk}/change/"
    at_once(client, path, filled(client, "/account", kind="mute", length="a day", reason="Rude"))
    assert Action.objects.count() == 1
