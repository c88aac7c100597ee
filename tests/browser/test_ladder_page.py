"""A newcomer on the ladder."""

from playwright.sync_api import expect

from tests.browser.steps import OWN_TURN, resign


def test_a_ladder_match_survives_a_closed_tab_and_leads_to_the_next(site, visit):
    page = visit(f"{site.url}/ladder?game=eights")
    page.get_by_role("button", name="Play your first match").click()
    page.wait_for_selector(OWN_TURN)
    table = page.url
    page.goto(f"{site.url}/ladder?game=eights")
    page.get_by_role("button", name="Go back to your match").click()
    page.wait_for_selector(OWN_TURN)
    assert page.url == table

    resign(page)
    expect(page.locator("#verdict")).to_contain_text("rated on the ladder")
    expect(page.locator("#standings .down")).to_contain_text("−")
    expect(page.get_by_role("button", name="Rematch")).to_have_count(0)
    page.get_by_role("button", name="Next ladder match").click()
    page.wait_for_url(lambda url: "/t/" in url and url != table)
    page.goto(f"{site.url}/ladder?game=eights")
    expect(page.locator(".own-step")).to_contain_text("You")
    expect(page.locator("#me")).to_be_visible()


def test_a_seeker_plays_the_ladder_and_keeps_the_seek(site, visit):
    page = visit(f"{site.url}/?game=last-card")
    page.get_by_role("button", name="Find an opponent").click()
    page.get_by_role("button", name="ladder match").click()
    expect(page.locator(".hand .card").first).to_be_visible()
    expect(page.locator("#seek")).to_contain_text("Last Card")
    page.locator("#seek").get_by_role("button", name="Cancel").click()
    expect(page.locator("#seek")).to_contain_text("no longer looking")
    page.goto(f"{site.url}/ladder?game=last-card")
    expect(page.get_by_role("button", name="Go back to your match")).to_be_visible()
