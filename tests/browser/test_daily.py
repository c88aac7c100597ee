"""The daily deal, from a newcomer's first visit to the check on the day after."""

import sqlite3
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_receipts import python_accepts
from tests.support.people import PHONE, play_to_the_end

TWO_DAYS_PASS = """
UPDATE daily_dailydeal SET date = date(date, '-2 days'), ends_at = datetime(ends_at, '-2 days'),
    published_at = datetime(published_at, '-2 days');
UPDATE games_match SET finished_at = datetime(finished_at, '-2 days'),
    policies = json_set(policies, '$.reveal.not_before', 1) WHERE source = 'daily';
"""
NOTE_ANOTHER_COMMITMENT = """() => {
    const key = "fairhand:published-commitments";
    const notes = JSON.parse(localStorage[key]).map((note) => ({ ...note, commitment: "0" }));
    localStorage[key] = JSON.stringify(notes);
}"""


def test_a_newcomer_plays_shares_and_checks_the_deal_once_its_day_has_ended(site, visit):
    page = visit(f"{site.url}/daily?game=eights", PHONE)
    expect(page.locator("#time-left")).to_contain_text("The day ends in")
    page.get_by_label("Your name").fill("Early Bird")
    page.get_by_role("button", name="Play today’s deal").click()
    play_to_the_end(page)
    expect(page.locator("#verdict")).to_contain_text("on the day’s board")
    page.get_by_role("button", name="Check the deals").first.click()
    verdict = page.locator("[data-verdict]")
    expect(verdict).to_have_attribute("data-verdict", "open")
    page.get_by_role("button", name="Close").click()
    page.get_by_role("link", name="See the board").click()
    expect(page.locator(".board .me")).to_contain_text("Early Bird")
    page.get_by_role("button", name="Share your result").click()
    expect(page.locator("#toast")).to_have_text("The result is copied.")

    path = Path(site.env["FAIRHAND_DATA"]) / "fairhand.sqlite3"
    with closing(sqlite3.connect(path, timeout=30)) as database:
        database.executescript(TWO_DAYS_PASS)
    page.goto(f"{site.url}/daily/archive?game=eights")
    page.get_by_role("listitem").filter(has_text="you scored").get_by_role("link").click()
    page.get_by_role("link", name="Check your deals").click()
    expect(verdict).to_have_attribute("data-verdict", "pass")
    expect(page.locator(".findings .pass", has_text="follows from the shuffle")).to_have_count(3)
    assert python_accepts(page.locator("#receipt-text").text_content())

    page.evaluate(NOTE_ANOTHER_COMMITMENT)
    page.locator("#check-deals").click()
    expect(page.locator(".findings .fail")).to_contain_text("does not have the commitment")
