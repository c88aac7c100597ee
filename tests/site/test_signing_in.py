"""Names that change, passwords that are forgotten, and mail that cannot be sent."""

import socket

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from accounts import mail, presence, tokens, users
from accounts.models import Tie
from common.refusals import RefusedError
from moderation import judging, reports
from moderation.models import Report
from tests.site.test_accounts import PASSWORD, signed_in_as
from tests.site.test_moderation import client_of, fresh, new_moderator
from tests.site.test_sent_twice import NEW, member


def signs_in(name, password=PASSWORD):
    client = Client()
    client.post("/sign-in", {"username": name, "password": password})
    return signed_in_as(client)


def test_a_moderators_rename_locks_nobody_out_and_is_told(client):
    ada, moderator = member("Rude name"), new_moderator()
    code = tokens.issue_recovery_code(ada)
    judging.act(moderator, reports.open_case(moderator, ada), "rename", "Rude", None)
    name = fresh(ada).name
    page = client.post("/sign-in", {"username": "rude name", "password": PASSWORD}, follow=True)
    assert f"You now play as {name}." in page.text
    assert "Either name signs you in" in client.get("/account/standing").text
    assert signs_in(name) == ada
    recovered = Client().post("/recover", {"username": "Rude name", "code": code, "password": NEW})
    assert (recovered.status_code, name in recovered.text) == (200, True)


def test_an_old_name_signs_in_its_old_owner_and_its_new_one_by_their_own_passwords():
    ada = member()
    page = client_of(ada).post("/account", {"name": "Bea"}, follow=True)
    assert "You can sign in as Bea, and still as Ada." in page.text
    users.claim(second := users.create_guest("Guest name"), "Ada", NEW)
    assert [signs_in("Ada"), signs_in("Bea"), signs_in("Ada", NEW)] == [ada, ada, second]
    assert not any([signs_in("Bea", NEW), signs_in("Guest name", NEW), signs_in("Ada", "wrong")])
    users.anonymise(ada)
    assert not ada.former_names.exists()


def test_a_name_passes_through_only_so_many_hands():
    for number in range(users.MOST_FORMER_HOLDERS):
        users.rename(last := member(), f"Was {'x' * number}")
    with pytest.raises(RefusedError, match="already plays"):
        member()
    users.rename(last, "Ada")


@pytest.mark.parametrize("route", ["ties", "reports"])
def test_an_id_finds_somebody_whose_name_has_gone_to_another(route):
    pest, client = users.create_guest("Pest"), client_of(users.create_guest())
    users.rename(pest, "Lamb")
    users.create_guest("Pest")

    def send(**who):
        body = {"do": "block", "text": "Rude"} | who
        return client.post(f"/api/v1/{route}", body, "application/json").status_code

    assert send(user_id=pest.pk, name="Pest") == 200
    assert (Tie.objects.get().other if route == "ties" else Report.objects.get().subject) == pest
    assert [send(user_id=10**30), send(user_id="x"), send()] == [404, 400, 400]


def test_wrong_passwords_leave_recovery_open_and_it_lifts_their_lock(client):
    ada = member()
    for _ in range(62):  # Enough for both limits, even across the end of a window.
        page = client.post("/sign-in", {"username": "Ada", "password": "wrong"})
    assert (page.status_code, "set a new password" in page.text) == (429, True)
    form = {"username": "Ada", "code": tokens.issue_recovery_code(ada), "password": NEW}
    assert client.post("/recover", form).status_code == 200
    assert signs_in("Ada", NEW) == ada


def test_guessing_at_recovery_codes_is_limited(client):
    form = {"username": "Ada", "code": "0000", "password": NEW}
    assert [client.post("/recover", form).status_code for _ in range(62)][::61] == [403, 429]


def test_a_password_is_never_the_name_and_a_refusal_keeps_the_code():
    name = "Ada Lovelace"
    claim = {"form": "claim", "name": name, "password": name.lower()}
    assert "cannot be your name" in client_of(users.create_guest()).post("/account", claim).text
    ada, client = member(name), Client()
    secure = {"form": "secure", "current": PASSWORD, "password": name}
    assert "cannot be your name" in client_of(ada).post("/account", secure).text
    code = tokens.issue_recovery_code(ada)
    page = client.post("/recover", {"username": name, "code": code, "password": name}).text
    assert ("cannot be your name" in page, f'value="{code}"' in page) == (True, True)
    who = urlsafe_base64_encode(str(ada.pk).encode())
    path = client.get(f"/recover/{who}/{default_token_generator.make_token(fresh(ada))}").url
    page = client.post(path, {"new_password1": name, "new_password2": name})
    assert "cannot be your name" in page.text


@pytest.mark.parametrize("path", ["/sign-out", "/admin/logout/", "/sign-in"])
def test_sockets_are_told_once_the_session_is_gone(path, monkeypatch):
    moderator, told = new_moderator(), []
    member()
    client = client_of(moderator)
    session = Session.objects.filter(pk=client.session.session_key)
    monkeypatch.setattr(presence, "tell", lambda *news: told.append((*news, session.exists())))
    client.post(path, {"username": "Ada", "password": PASSWORD})
    assert told == [(moderator.pk, presence.RECHECK_ACCOUNT, False)]


def test_a_dead_mail_server_is_told_to_all_without_saying_who_has_an_account(
    client, settings, caplog
):
    member(email="ada@cards.example")
    admin, working = client_of(new_moderator()), settings.EMAIL_BACKEND
    settings.CAN_SEND_EMAIL, before = True, mail.FAILURES._value.get()
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = nobody_listens.getsockname()
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        for email in ("ada@cards.example", "nobody@cards.example"):
            assert "cannot send email" in client.post("/recover/email", {"email": email}).text
    assert mail.FAILURES._value.get() == before + 2
    assert "Check FAIRHAND_SMTP_URL" in caplog.text
    assert "Connection refused" in admin.get("/admin/").text
    settings.EMAIL_BACKEND = working
    client.post("/recover/email", {"email": "ada@cards.example"})
    assert "not going out" not in admin.get("/admin/").text
