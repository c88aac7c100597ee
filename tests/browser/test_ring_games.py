import subprocess
import sys

from playwright.sync_api import expect

from tests.support.people import PHONE, play_until
from tests.support.programs import Program


def test_an_evening_with_a_latecomer_ends_with_a_ledger_and_deals_that_check_out(visit, site):
    host = visit(f"{site.url}/ring", PHONE)
    host.get_by_label("Your name").fill("Hostess")
    host.get_by_role("button", name="Open the table").click()
    expect(host.locator("#waiting-seats")).to_contain_text("host, you")
    room = host.url.rpartition("/")[2]
    with Program(site, "Early").socket(room) as early:
        early.sit_trusting()
        early.until_status("playing")
        late = visit(host.url, PHONE)
        late.get_by_label("Name to play under").fill("Latecomer")
        late.locator("#dock").get_by_role("button", name="Take a seat").click()
        expect(late.locator("#dock")).to_contain_text("dealt in at the next hand")
        early.send("leave")
        play_until(lambda: host.locator("#result").is_visible(), host)
    expect(late.locator(".hole-cards .card")).to_have_count(2)

    host.locator("#drawer-button").click()
    host.get_by_role("button", name="End the game").click()
    host.get_by_role("dialog").get_by_role("button", name="End the game").click()
    expect(host.locator("#drawer-button")).to_be_focused()
    host.locator("#board").focus()
    play_until(lambda: host.locator("#result .ledger").count(), host, late)
    for page in (host, late):
        expect(page.locator("#verdict")).to_contain_text("Verified")
        expect(page.locator("#result .ledger tbody tr")).to_have_count(3)
        page.locator("#result").get_by_role("button", name="Check the deals").click()
        expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "pass")
    receipt = host.locator("#receipt-text").text_content()
    assert "Hand 2 checks out" in subprocess.check_output(
        [sys.executable, "-c", receipt], text=True
    )

    def swap_a_seed(route):
        record = route.fetch().json()
        record["legs"][1]["seeds"][0] = "chosen afterwards"
        route.fulfill(json=record)

    late.route("**/record", swap_a_seed)
    late.locator("#check-deals").click()
    expect(late.locator("#check-report")).to_contain_text("not those that were shown")
