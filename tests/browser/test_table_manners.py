"""How a table treats its player: it teaches, answers at once, and remembers."""

import json

from playwright.sync_api import expect

from engine.catalog import GAMES
from tests.support.people import PHONE, cards_in_hand, play_until

COUNT_SOUNDS = """
window.sounds = 0;
const connect = BiquadFilterNode.prototype.connect;
BiquadFilterNode.prototype.connect = function (to) { sounds += 1; return connect.call(this, to); };
"""
SHOW = """async ([name, changes, legal]) => {
    const { default: game } = await import(`/static/js/games/${name}.js`);
    const root = document.querySelector("main");
    const view = {number: 1, scores: [0, 0], turn: 0, history: [], counts: [2, 4], called_by: null,
                  stock: 9, ...changes};
    const board = game.createBoard(root, () => { throw new Error("It was sent."); });
    board.draw({view, seats: [{name: "Ada"}, {name: "Bo"}], seat: 0, live: true, legal});
    root.querySelector(`.hand [data-card="${view.hand[0]}"]`).click();
    return toast.textContent;
}"""
EIGHTS = {"hand": ["7c", "4h"], "top": "4d", "active": "d"}
LAST_CARD = {"hand": ["r1", "r2"], "top": "r+2", "active": "r"}
REASONS = [
    (
        "eights",
        EIGHTS,
        ["play 4h", "draw"],
        "The seven of clubs is not a diamond, a four or an eight.",
    ),
    ("eights", EIGHTS | {"turn": 1}, [], "Not yet: it is Bo’s turn."),
    (
        "eights",
        EIGHTS | {"top": "8c", "active": "s", "called_by": 1},
        ["draw"],
        "Bo called spades. The seven of clubs is not a spade or an eight. Nothing goes, so draw.",
    ),
    (
        "last-card",
        LAST_CARD | {"debt": 2},
        ["draw"],
        "The red 1 is no answer to the red draw-two. Draw 2.",
    ),
    (
        "last-card",
        LAST_CARD,
        ["play r2", "pass"],
        "After drawing, you may play only the card that you drew.",
    ),
    ("last-card", LAST_CARD | {"turn": 1, "out": [0]}, [], "You are out of this hand."),
]

MOVING = (
    "document.getAnimations().map((each) => each.animationName ?? each.effect.target.className)"
)


def test_a_card_that_does_not_go_says_why(visit, site):
    page = visit(f"{site.url}/sign-in")
    for *scene, reason in REASONS:
        assert page.evaluate(SHOW, scene) == reason


def test_a_card_leaves_the_hand_before_the_server_answers_and_returns_if_refused(visit, site):
    held = []

    def slow_link(socket):
        def forward(text):
            if '"play ' in text:
                held.append((socket, json.loads(text)["move"]))
                socket.send('{"type": "pong"}')
            else:
                server.send(text)

        server = socket.connect_to_server()
        socket.on_message(forward)

    page = visit(site.url, PHONE, lambda page: page.route_web_socket("**/ws/rooms/*", slow_link))
    page.get_by_role("button", name="Dealt in at once").tap()
    expect(page.locator("#welcome")).to_be_visible()
    play_until(lambda: held, page)
    ((socket, move),) = held
    card = page.locator(f'.hand [data-card="{move.split()[1]}"]')
    pile = page.locator(".discards").bounding_box()
    assert abs(card.bounding_box()["y"] - pile["y"]) < 30
    expect(page.locator("#welcome")).to_be_hidden()

    socket.send(json.dumps({"type": "refused", "code": "unavailable", "message": "Try again."}))
    expect(page.locator("#toast")).to_have_text("Try again.")
    assert card.bounding_box()["y"] > pile["y"] + pile["height"]


def test_preferences_take_effect_and_are_remembered(visit, site):
    paces = []

    def prepare(page):
        page.add_init_script(COUNT_SOUNDS)
        hear = lambda text: paces.append(json.loads(text).get("pace"))  # noqa: E731
        page.on("websocket", lambda socket: socket.on("framereceived", hear))

    def draws_with_a_sound():
        expect(page.locator(".stock.can-act")).to_be_visible()
        held, sounds = len(cards_in_hand(page)), page.evaluate("sounds")
        page.locator(".stock").press("Enter")
        expect(page.locator(".hand .card")).to_have_count(held + 1)
        return page.evaluate("sounds") > sounds

    page = visit(site.url, prepare=prepare)
    page.get_by_role("button", name="Dealt in at once").click()
    page.get_by_role("tab", name="Table").click()
    assert draws_with_a_sound()
    assert page.evaluate(MOVING) == [], "Motion is reduced here."
    page.get_by_title("Sound").click()
    page.get_by_role("button", name="Sort by rank").click()
    for label in ("Quick", "A colour for each suit", "Letters and digits are shortcuts"):
        page.get_by_label(label, exact=True).click()

    page.goto(site.url)
    page.get_by_text("Rules and players").click()
    page.select_option("[name=level]", "easy")
    expect(page.locator("#bot-note-eights")).to_contain_text(GAMES["eights"].bot("easy").summary)
    page.get_by_role("button", name="Play the bots like this").click()
    expect(page.get_by_role("button", name="Sort by suit")).to_be_visible()
    expect(page.locator("#welcome")).to_be_hidden()
    expect(page.locator("html")).to_have_class("four-colours")
    page.keyboard.press("s")
    assert not draws_with_a_sound()
    expect(page.get_by_role("button", name="Sort by suit")).to_be_visible()
    assert [pace for pace in paces if pace][-1] == 50
