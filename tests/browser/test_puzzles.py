import re

from playwright.sync_api import expect

from lab.puzzles import shipped
from tests.support.people import PHONE


def test_a_newcomer_misses_a_puzzle_and_then_solves_another(visit, site):
    missed = next(
        each
        for each in shipped.puzzles_of("eights").values()
        if each.figures[0].move == "draw" and each.tempting.count(" ") == 2
    )
    page = visit(f"{site.url}/puzzles/{missed.id}", PHONE)
    page.locator(f'.hand [data-card="{missed.tempting.split()[1]}"]').press("Enter")
    page.keyboard.press(missed.tempting[-1])
    expect(page.locator("#verdict")).to_have_text("Not the best")
    expect(page.locator("#rating-change")).to_have_text(re.compile(r"^Rating −\d+"))
    page.get_by_role("button", name="Retry").click()
    page.keyboard.press("d")
    expect(page.locator("#verdict")).to_have_text("Right!")
    expect(page.locator("#rating-change")).to_contain_text("Only your first try counts")
    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator("#own-rating")).to_contain_text("Rating 1")
    expect(page).not_to_have_url(re.compile(missed.id))

    fold = next(p for p in shipped.puzzles_of("holdem").values() if p.figures[0].move == "fold")
    page.set_viewport_size({"width": 360, "height": 560})
    page.goto(f"{site.url}/puzzles/{fold.id}")
    expect(page.get_by_role("button", name="Fold")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Fold").click()
    expect(page.locator("#verdict")).to_have_text("Right!")
    expect(page.locator("#reason")).to_contain_text("a call must win")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
