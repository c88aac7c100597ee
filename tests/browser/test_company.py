"""Friends and conversations, with more than one tab open."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_people import guest
from tests.support.people import PHONE
from tests.support.programs import Program
from tests.support.staff import PASSWORD


def say(page, text):
    page.get_by_label("Message", exact=True).fill(text)
    page.get_by_role("button", name="Send").click()


def submit(page, url, **form):
    """As another tab of the same browser would."""
    (token,) = [c["value"] for c in page.context.cookies() if c["name"] == "csrftoken"]
    assert page.request.post(url, form=form | {"csrfmiddlewaretoken": token}).ok


def test_from_a_friend_request_to_a_sign_out_in_another_tab(visit, site):
    ada, bo = guest(visit, site, "Lively", device=PHONE), guest(visit, site, "Chatty")
    for page in (ada, bo):
        page.goto(f"{site.url}/friends")
    bo.get_by_label("A player’s name").fill("lively")
    bo.get_by_role("button", name="Ask").click()
    expect(bo.get_by_role("button", name="Withdraw")).to_be_visible()
    ada.get_by_role("button", name="Accept").click()
    bo.get_by_role("link", name="Message").click()

    # The line is stored, but its answer is lost, so the page offers it again.
    bo.route("**/messages", lambda route: (route.fetch(), route.abort()), times=1)
    say(bo, "first")
    expect(bo.locator("#toast")).to_contain_text("cannot be reached")
    with bo.expect_response("**/messages"):
        bo.get_by_role("button", name="Send").click()
    say(bo, "second")
    expect(ada.get_by_role("link", name="Message 2")).to_be_visible()
    ada.get_by_role("link", name="Message 2").click()
    with ada.expect_response(lambda response: "muted" in (response.request.post_data or "")):
        ada.get_by_label("Mute").check()
    say(bo, "third")
    expect(ada.locator(".said summary > bdi")).to_have_text(["first", "second", "third"])

    ada.route("**/reports", lambda route: route.abort(), times=1)
    ada.get_by_role("button", name="Report").first.click()
    ada.locator(".question input").fill("Talks too much")
    ada.get_by_role("button", name="Send the report").click()
    expect(ada.locator(".question")).to_contain_text("cannot be reached")
    expect(ada.locator(".question input")).to_have_value("Talks too much")
    ada.get_by_role("button", name="Send the report").click()
    expect(ada.locator("#toast")).to_contain_text("A moderator will look")

    # Setting a password replaces this browser's session, and the open page carries on.
    submit(ada, f"{site.url}/account", form="claim", name="Lively", password=PASSWORD)
    say(bo, "fourth")
    expect(ada.get_by_text("fourth")).to_be_visible()
    submit(ada, f"{site.url}/sign-out")
    say(bo, "secret")
    expect(ada.locator(".news")).to_contain_text("You have signed out")
    expect(ada.locator(".said")).to_have_count(0)


@pytest.mark.parametrize("game", ["eights", "holdem"])
def test_a_sign_out_in_another_tab_takes_the_private_cards_off_the_table(visit, site, game):
    host = Program(site)
    room = host.open_room(game=game)
    with host.socket(room) as socket:
        socket.sit_trusting()
        page = visit(f"{site.url}/t/{room}", PHONE)
        page.get_by_role("button", name="Take a seat").click()
        faces, spoken = page.locator("#board [data-card]:visible"), page.locator("#announcer")
        expect(spoken).to_contain_text("You hold")
        expect(faces.nth(1)).to_be_visible()
        view = socket.until_status("playing")["view"]
        submit(page, f"{site.url}/sign-out")
        expect(page.locator(".news")).to_contain_text("You have signed out")
        expect(faces).to_have_count(1 if "top" in view else 0)
        expect(spoken).not_to_contain_text("You hold")
        page.keyboard.press("h")
        expect(page.locator("#toast")).to_contain_text("You are watching")
