"""What a seat shows of the person in it."""

import re

from playwright.sync_api import expect

from tests.browser.test_company import submit
from tests.support.people import PHONE


def test_a_rival_has_a_face_a_clock_and_a_voice_and_is_seen_to_leave(visit, site):
    ada = visit(f"{site.url}/?game=holdem", PHONE)
    ada.get_by_text("Rules and players").click()
    ada.get_by_label("A clock on every move").check()
    ada.get_by_role("button", name="Private room").click()
    expect(ada.locator("#waiting-seats")).to_contain_text("host, you")
    submit(ada, f"{site.url}/account", form="avatar", face="puffin", colour="rose")
    bo = visit(ada.url)
    bo.get_by_role("button", name="Take a seat").click()

    seat = bo.locator(".edge .seat")
    expect(seat.locator(".avatar")).to_have_attribute("data-face", "puffin")
    expect(bo.locator(".on-turn .portrait")).to_have_attribute("data-clock", "move")
    expect(bo.locator(".on-turn .portrait")).to_have_attribute("style", re.compile(r"left: 0\."))

    ada.get_by_role("button", name="Say something").click()
    ada.locator(".phrase-menu").get_by_role("button", name="Good luck").click()
    expect(seat.locator(".speech")).to_have_text("Good luck")

    ada.close()
    expect(seat.locator(".state")).to_have_text("away")
