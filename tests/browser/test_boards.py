"""What the boards say of a position. The views come from the engine, and are drawn directly."""

import pytest
from playwright.sync_api import expect

from engine.catalog import GAMES
from engine.fairdeal import digest
from engine.match import Deal, start_match
from tests.engine.puzzles import last_card, position_after

DRAW = """async ([name, scene]) => {
    const game = (await import(`/static/js/games/${name}.js`)).default;
    window.board ??= game.createBoard(document.body.appendChild(document.createElement("div")));
    board.draw(scene);
    const names = scene.seats.map((seat) => seat.name);
    return {
        story: game.story(scene.view, names),
        reading: game.readTable(scene, names),
        count: scene.view.result && game.count(scene.view, names).rows.textContent,
    };
}"""


@pytest.fixture
def page(visit, site):
    return visit(f"{site.url}/sign-in")


def draw(page, match, last_seat=None, **scene):
    seats = [{"name": name, "kind": "guest"} for name in ("Ada", "Bo", "Cy")]
    seats[-1] |= last_seat or {}
    shown = {"view": match.view(0), "legal": match.legal(0), "seats": seats, "seat": 0}
    return page.evaluate(DRAW, [match.game.name, shown | {"live": True} | scene])


def holdem(freeze_out):
    game = GAMES["holdem"]
    return start_match(game, game.rules({"freeze-out": freeze_out}), 3, Deal(digest("m"), ["s"]))


def fold(match, seat):
    match.play(seat, match.game.parse_move("fold"))


def test_a_poker_seat_says_that_its_player_has_left_or_is_away(page):
    match, status = holdem(freeze_out=True), page.locator("[data-seat='2'] .plate i")
    draw(page, match, {"resigned": True})
    expect(status).to_have_text("has left: house bot")
    draw(page, match, {"resigned": True, "kind": None})
    expect(status).to_have_text("has left")
    fold(match, 2)
    for seat, scene, words in [
        ({}, {}, "folded"),
        ({"present": False}, {}, "folded, away"),
        ({"resigned": True}, {}, "has left"),
        ({"resigned": True}, {"ended": True}, "has left"),
    ]:
        assert f"{words}. The blinds" in draw(page, match, seat, **scene)["reading"]
        expect(status).to_have_text(words)


@pytest.mark.parametrize("is_run", [True, False])
def test_a_holdem_run_shows_the_score_beside_the_stack(page, is_run):
    match = holdem(freeze_out=not is_run)
    for _ in range(2):
        if match.hand.is_over():
            match.next_hand()
        while not match.hand.is_over():
            fold(match, match.hand.turn)
    assert sorted(match.view(0)["result"]["gains"]) == [-10, 0, 10]
    said = draw(page, match)
    scores = ["Score 0", "Score +10", "Score −10"] if is_run else []
    expect(page.locator(".run-score")).to_have_text(scores)
    assert ("Score 0−10" in said["count"]) == ("a score of −10" in said["reading"]) == is_run


def test_the_stock_says_how_many_cards_are_owed(page):
    match = position_after(last_card("r1 b1 b2|r+2 g1 g2|g+2 b3 b4", "stack-draw-2", ["0 play r1"]))
    for seat, move in [(1, "play r+2"), (2, "play g+2")]:
        match.play(seat, match.game.parse_move(move))
    draw(page, match)
    expect(page.locator(".stock b")).to_have_text("Draw 4")
    expect(page.locator(".stock small")).to_have_text(f"{match.view(0)['stock']} left")


def test_a_jump_in_is_written_as_one(page):
    match = position_after(last_card("r3 b1 b2|r4 g1 g2|r3 b3 b4", "jump-in", ["0 play r3"]))
    draw(page, match)
    match.play(2, match.game.parse_move("play r3"))
    jump = "Cy jumped in with the red 3."
    assert draw(page, match)["story"] == ["Ada played the red 3.", jump]
    expect(page.locator(".latest")).to_have_text(jump)
    draw(page, match, live=False, legal=[])
    expect(page.locator(".prompt p")).to_have_text(jump)
