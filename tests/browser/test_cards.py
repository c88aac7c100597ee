"""Handling the cards, and the table's layout on small screens."""

import pytest
from playwright.sync_api import expect

from benchmarks.scenes import Stage, new_match, play_hand, state_of
from tests.browser.steps import OWN_TURN
from tests.engine.puzzles import eights, position_after
from tests.support.people import DESKTOP, PHONE
from tests.support.small_screens import overlaps, too_small

SMALL_SCREENS = [(320, 568), (390, 780), (568, 320), (844, 390)]
SEATS = ".edge .portrait, .edge .plate"
OWN = ".prompt p, .hand .card, .hole-cards"


def staged(visit, site, game, seats, state, device=PHONE):
    stage = Stage(visit(f"{site.url}/sign-in", device), site.url, game, {}, seats)
    stage.show(state)
    stage.page.get_by_label("Hide this tip").click()
    return stage


def at_eights(visit, site, device):
    state = state_of(position_after(eights("7c 8s Kd|4c 5c 6c", stock="2h 3h")))
    assert {"play 7c", "play 8s h"} <= set(state["legal"])
    return staged(visit, site, "eights", 2, state, device)


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function("(width) => innerWidth === width", arg=width)
    # The hand is laid out again in the next frame, and then the prompt moves.
    for _ in range(2):
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def drag(page, selector, down, device):
    box = page.locator(selector).bounding_box()
    x, y = box["x"] + 14, box["y"] + 20
    if device is DESKTOP:
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x, y + down, steps=4)
        page.mouse.up()
        return
    touch = page.context.new_cdp_session(page)
    for kind, share in [("Start", 0), ("Move", 0.5), ("Move", 1), ("End", None)]:
        points = [] if share is None else [{"x": x, "y": y + share * down}]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["finger", "mouse"])
def test_a_card_is_played_by_dragging_it_far_enough(visit, site, device):
    stage = at_eights(visit, site, device)
    page = stage.page
    drag(page, ".hand [data-card='7c']", -25, device)
    drag(page, ".hand [data-card='Kd']", -150, device)
    expect(page.locator("#toast")).to_contain_text("The king of diamonds is not")
    expect(page.locator(OWN_TURN)).to_be_visible()
    assert page.locator(".hand .card").evaluate_all("all => all.every(c => !c.style.transform)")
    drag(page, ".hand [data-card='7c']", -150, device)
    expect(page.locator("#board.answered")).to_be_visible()
    stage.show(state_of(position_after(eights("Kd|4c 5c 6c", stock="2h 3h"))))
    expect(page.locator(OWN_TURN)).to_be_visible()
    drag(page, ".stock", 150, device)
    expect(page.locator("#board.answered")).to_be_visible()
    assert stage.moves() == ["play 7c", "draw"]


def test_the_picker_and_why_not_leave_the_hand_and_the_prompt_in_view(visit, site):
    page = at_eights(visit, site, PHONE).page
    for width, height in SMALL_SCREENS:
        resize(page, width, height)
        for card, shown in [("Kd", "#toast"), ("8s", ".picker")]:
            page.locator(f".hand [data-card='{card}']").press("Enter")
            expect(page.locator(shown)).to_be_in_viewport(ratio=1)
            assert overlaps(page, shown, OWN) + too_small(page) == [], (width, shown)
        # The picker follows when the phone is turned.
        resize(page, height, width)
        expect(page.locator(".picker")).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("game", "seats"), [("last-card", 4), ("last-card", 10), ("holdem", 4), ("holdem", 9)]
)
def test_no_seat_covers_another_or_the_cards(visit, site, game, seats):
    states = play_hand(new_match(game, {}, seats), lambda legal: legal[game == "holdem"])
    state = next(each for each in states[seats:] if each["view"]["turn"] == 0)
    if game == "holdem":  # As in a run, whose plates have a third line.
        state["view"]["scores"] = [seats - 1] + [-1] * (seats - 1)
    page = staged(visit, site, game, seats, state).page
    for width, height in SMALL_SCREENS:
        resize(page, width, height)
        covered = overlaps(page, SEATS, f"{SEATS}, {OWN}, .piles, .community, .pot-total")
        assert covered + too_small(page) == [], width


def test_a_felt_and_a_back_are_kept_for_the_next_table(visit, site):
    page = visit(site.url)
    page.get_by_role("button", name="Dealt in at once").click()
    looks = """() => [".felt", ".stock .back"].map(
        (each) => getComputedStyle(document.querySelector(each)).backgroundImage)"""
    expect(page.locator(OWN_TURN)).to_be_visible()
    before = page.evaluate(looks)
    page.get_by_role("tab", name="Table").click()
    for name in ("Wine", "Rays"):
        page.get_by_label(name).check()
    chosen = page.evaluate(looks)
    assert not set(before) & set(chosen)
    page.reload()
    expect(page.locator(OWN_TURN)).to_be_visible()
    assert page.evaluate(looks) == chosen
