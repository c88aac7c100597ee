import re

from playwright.sync_api import expect

from tests.support.people import play_until

OPTIONS = [
    "draw-til-playable",
    "challenge",
    "jump-in",
    "seven-zero",
    "no-mercy",
    "auto-play-single",
]


def test_a_run_of_last_card_by_keyboard_alone(visit, site):
    page = visit(f"{site.url}/?game=last-card")

    def press_on(selector, key):
        for _ in range(300):
            if page.locator(selector).first.evaluate("element => element.matches(':focus')"):
                return page.keyboard.press(key)
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}.")

    press_on(".options summary", "Enter")
    for option in OPTIONS:
        press_on(f"[name=rule-{option}]", " ")
    press_on("text=Play the bots like this", "Enter")
    expect(page.locator(".signs")).to_contain_text(re.compile("lockwise"))

    count = page.get_by_role("button", name="Stop the run").locator("visible=true")
    play_until(count.count, page, next_hand=False)
    press_on("#result >> text=Stop the run", "Enter")
    expect(page.locator("#verdict")).to_contain_text("on the score board", timeout=30000)
    press_on("#result >> text=Check the deals", "Enter")
    expect(page.locator("[data-verdict=pass]")).to_be_visible()
    press_on("#result >> text=Score board >> visible=true >> nth=-1", "Enter")
    expect(page.locator("#on-server .me")).to_have_count(1)


def test_the_call_is_armed_before_the_play_and_the_pickers_ask(visit, site):
    page = visit(f"{site.url}/sign-in")
    page.evaluate(
        """async () => {
            const game = (await import("/static/js/games/last-card.js")).default;
            const root = document.body.appendChild(document.createElement("div"));
            window.sent = [];
            const board = game.createBoard(root, (move) => sent.push(move), {});
            const view = {number: 1, scores: [0, 0, 0], turn: 0, hand: ["r7", "wild"], history: [],
                          counts: [2, 4, 1], top: "r5", active: "r", called_by: null, stock: 9};
            const wilds = [..."rygb"].flatMap((c) => [`play wild ${c}`, `play wild ${c} last`]);
            const seats = ["Ada", "Bo", "Cy"].map((name) => ({name}));
            const legal = ["play r7 1", "play r7 2", ...wilds];
            board.draw({view, seats, seat: 0, live: true, legal});
        }"""
    )
    for key in "2gu2b1":
        page.keyboard.press(key)
    expect(page.locator(".picker")).to_contain_text("Cy: 1 card")
    # Auto-play can ask again while the picker is open, and a key must still reach it.
    page.locator(".hand [data-card=r7]").dispatch_event("click")
    page.keyboard.press("2")
    assert page.evaluate("sent") == ["play wild g", "play wild b last", "play r7 2"]
