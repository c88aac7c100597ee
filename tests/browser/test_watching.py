from playwright.sync_api import expect


def test_the_bots_play_on_the_front_page_unless_motion_is_reduced(visit, site):
    page = visit(f"{site.url}/?game=holdem")
    table, words = page.locator("#exhibition"), page.locator("#exhibition-words")
    table.scroll_into_view_if_needed()
    expect(table.locator(".card")).to_have_count(4)
    expect(table.locator(".tag")).to_have_text(["bot", "bot"])
    expect(words).to_contain_text("big blind")
    page.get_by_role("button", name="Resume").click()
    expect(words).not_to_contain_text("big blind")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
