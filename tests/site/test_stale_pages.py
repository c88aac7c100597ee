"""What a form is told when it fails the CSRF check."""

import re

import pytest
from django.test import Client

from accounts.users import create_guest
from games.models import Match


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def form_on(browser):
    token = re.search(r'name="csrf-token" content="(\w+)"', browser.get("/").text)[1]
    return {"csrfmiddlewaretoken": token, "game": "eights"}


@pytest.fixture
def old_form(browser):
    """A form from a tab that was opened before another tab signed in."""
    user = create_guest()
    user.kind = user.Kind.MEMBER
    user.set_password("a long password")
    user.save()
    form = form_on(browser)
    sign_in = form_on(browser) | {"username": user.name, "password": "a long password"}
    assert browser.post("/sign-in", sign_in).status_code == 302
    return form


@pytest.mark.parametrize("path", ["/play/bots", "/sign-out"])
def test_a_tab_from_before_signing_in_is_told_that_it_is_out_of_date(browser, old_form, path):
    page = browser.post(path, old_form, headers={"Origin": "http://testserver"})
    assert page.status_code == 403
    assert "That page is out of date" in page.text
    assert not Match.objects.exists()


def test_another_origin_or_no_cookie_is_not_blamed_on_a_tab(browser, old_form):
    foreign = browser.post("/play/bots", old_form, headers={"Origin": "http://other.example"})
    browser.cookies.clear()
    for page in (foreign, browser.post("/play/bots", old_form)):
        assert page.status_code == 403
        assert "That did not come from a page of this site" in page.text
