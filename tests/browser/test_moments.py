"""Big moments, the all-in run-out and the count. The page's timers move only when a test says."""

import random
from itertools import combinations

import pytest
from playwright.sync_api import expect

from benchmarks.scenes import all_in_hand, new_match, play_hand, state_of
from engine.holdem.naming import best_five, hand_name
from engine.holdem.strength import card_set, strength
from engine.pack import STANDARD_PACK
from tests.engine.puzzles import eights, last_card, position_after

DRAW = """async ([name, state, rules]) => {
    const game = (await import(`/static/js/games/${name}.js`)).default;
    const add = () => document.body.appendChild(document.createElement("div"));
    window.board ??= game.createBoard(add(), () => {});
    window.sheet ??= Object.assign(add(), { className: "sheet" });
    const names = "Ada Bo Cy Di Ed Flo Gus".split(" ").slice(0, state.view.scores.length);
    board.draw({ ...state, seats: names.map((name) => ({ name })), seat: 0, live: true });
    if (state.view.result) sheet.replaceChildren(game.count(state.view, names, rules).rows);
}"""
HOLD_TIMERS = """() => {
    const [soon, timers] = [setTimeout, new Map()];
    let [now, last] = [0, 1e6];
    window.setTimeout = (act, wait) => {
        if (!wait) return soon(act);
        timers.set(++last, [now + wait, act]);
        return last;
    };
    window.clearTimeout = (id) => timers.delete(id);
    window.pass = (span) => {
        for (const end = now + span; now < end; ) {
            now += 1;
            for (const [id, [at, act]] of timers) if (at <= now && timers.delete(id)) act();
        }
    };
}"""


@pytest.fixture
def page(visit, site):
    page = visit(f"{site.url}/sign-in")
    page.evaluate(HOLD_TIMERS)
    return page


def draw(page, game, state, rules=None):
    page.evaluate(DRAW, [game, state, rules])


def call(page, module, function, cases):
    return page.evaluate(
        """async ([module, name, cases]) => {
            const run = (await import(`/static/js/${module}.js`))[name];
            return Promise.all(cases.map((each) => run(...each)));
        }""",
        [module, function, cases],
    )


def exact_chances(hands, board):
    left = set(STANDARD_PACK.cards).difference(board, *hands)
    wins = [0] * len(hands)
    for more in combinations(left, 5 - len(board)):
        worths = [strength(card_set([*hand, *board, *more])) for hand in hands]
        for index, worth in enumerate(worths):
            wins[index] += (worth == max(worths)) / worths.count(worth)
    return [each / sum(wins) for each in wins]


def test_the_page_names_and_weighs_poker_hands_as_the_engine_does(page):
    dice, spell, pack = random.Random(1), STANDARD_PACK.spell, STANDARD_PACK.cards
    # Short packs make the rare hands common.
    packs = [
        [card for card in pack if spell([card])[0][0] in ranks and spell([card])[0][1] in suits]
        for ranks, suits in [("23456789TJQKA", "cdhs"), ("23456TJQKA", "hs"), ("6JKA", "cdhs")]
    ]
    held = [dice.sample(each, dice.randint(5, 7)) for each in packs * 300]
    for rare in ("As 2s 3s 4s 5s Ks", "Th Jh Qh Kh Ah 9h"):
        held.append([STANDARD_PACK.parse_card(card) for card in rare.split()])
    names = call(page, "poker/strength", "handName", [[spell(cards)] for cards in held])
    assert names == [hand_name(best_five(cards)) for cards in held]
    assert {"Royal flush", "Straight flush, five high", "Four of a kind, sixes"} <= set(names)

    deals = [dice.sample(each, dice.choice([9, 10, 11])) for each in packs * 8]
    spots = [([cards[:2], cards[2:4], cards[4:6]], cards[6:]) for cards in deals]
    cases = [[list(map(spell, hands)), spell(board)] for hands, board in spots]
    before_the_flop = [[["As", "Ks"], ["Qh", "Qd"], ["7s", "6s"]], []]
    *found, first = call(page, "poker/chances", "chances", [*cases, before_the_flop])
    assert found == [pytest.approx(exact_chances(*spot), abs=1e-8) for spot in spots]
    # These are from `exact_chances`, which takes many seconds before the flop.
    assert first == pytest.approx([0.3812082, 0.4397964, 0.1789954], abs=1e-6)


def test_an_all_in_runs_out_street_by_street_and_gives_nothing_away(page):
    page.emulate_media(reduced_motion="no-preference")
    *_, before, end = all_in_hand(3, seed=2)
    draw(page, "holdem", before)
    draw(page, "holdem", end)
    board, tags = page.locator(".community .card"), page.locator(".seat-tag")
    expect(page.locator(".stamp b")).to_have_text("Showdown")
    expect(page.locator(".pair.open .card")).to_have_count(4)
    for street, (cards, look) in enumerate([(0, 1500), (3, 1600), (4, 1700)]):
        expect(board).to_have_count(cards)
        expect(page.locator(".stack-size")).to_have_text(["0"] * 3)
        expect(page.locator(".all-in-chances")).not_to_contain_text("…")
        listed = page.locator(f".all-in-chances td:nth-child({street + 2})").all_text_contents()
        page.evaluate("pass(800)")
        expect(tags).to_have_text([*listed[1:], listed[0]])
        draw(page, "holdem", end)  # As when somebody else is ready for the next hand.
        page.evaluate(f"pass({look - 800})")
    page.evaluate("pass(1000)")
    expect(tags).to_have_text("Won 4,500")
    expect(page.locator(".winning")).to_have_count(5)
    expect(page.locator(".hand-name")).to_have_text(end["view"]["result"]["shown"][0]["name"])


@pytest.mark.parametrize("way", ["button", "next hand", "reduced motion"])
def test_nobody_has_to_wait_for_a_run_out(page, way):
    page.emulate_media(reduced_motion="reduce" if way == "reduced motion" else "no-preference")
    first, *_, before, end = all_in_hand(3, seed=2)
    draw(page, "holdem", before)
    draw(page, "holdem", end)
    if way == "button":
        page.get_by_role("button", name="Skip to the result").dispatch_event("click")
    elif way == "next hand":
        draw(page, "holdem", {**first, "view": first["view"] | {"number": 2}})
    else:
        assert page.evaluate("document.getAnimations().length") == 0
    for _ in range(2):
        expect(page.locator(".in-finale")).to_have_count(0)
        expect(page.locator(".community .card")).to_have_count(0 if way == "next hand" else 5)
        page.evaluate("pass(5000)")


def test_last_cards_moments_are_stamped_and_stay_on_their_seats(page):
    hands = "r+2 g3 g4 b7|g+2 wild b1|g3 b3 b4"
    stock = "y1 y2 y3 y4 y5 y6 y7 y8"
    match = position_after(last_card(hands, "jump-in+stack-draw-2", stock=stock))
    draw(page, "last-card", state_of(match))
    for seat, move, word, tags in [
        (0, "play r+2", None, []),
        (1, "play g+2", "+4", ["Stacked +4"]),
        (2, "draw", "+4", ["Stacked +4", "Drew 4"]),
        (0, "play g3", None, ["Stacked +4", "Drew 4"]),
        (2, "play g3", "Jump-in!", ["Stacked +4", "Jumped in"]),
        (0, "play g4 last", "Last!", ["Jumped in", "Last!"]),
        (1, "play wild b", "Blue", ["Blue", "Jumped in", "Last!"]),
        (2, "catch", "Caught!", ["Caught +2", "Jumped in", "Last!"]),
    ]:
        page.evaluate("pass(1500)")
        match.play(seat, match.game.parse_move(move))
        draw(page, "last-card", state_of(match))
        expect(page.locator(".stamp b"), move).to_have_text([word] if word else [])
        assert sorted(page.locator(".seat-tag").all_text_contents()) == sorted(tags), move


def test_a_count_adds_up_card_by_card_and_shows_the_race(page):
    page.emulate_media(reduced_motion="no-preference")
    match = position_after(eights("7c|8s Kd Ah 4c"))
    draw(page, "eights", state_of(match))
    match.play(0, match.game.parse_move("play 7c"))
    draw(page, "eights", state_of(match), {"target": 100})
    sums = page.evaluate(
        """() => Array.from({ length: 80 }, () => {
            pass(50);
            return document.querySelector(".gain [data-now]")?.dataset.now;
        })"""
    )
    assert [each for each in dict.fromkeys(sums) if each] == ["+0", "+1", "+5", "+15"]
    expect(page.locator("[data-now]")).to_have_count(0)
    expect(page.locator(".tally").first).to_have_text("65+65")
    expect(page.locator(".race")).to_have_text("First to 100. Ada needs 35 more.")


@pytest.mark.parametrize("game", ["eights", "last-card"])
def test_the_cards_in_a_count_are_worth_what_the_engine_scored(page, game):
    match = new_match(game, {}, 7)
    play_hand(match, lambda legal: legal[0])
    end = state_of(match)
    draw(page, game, end)
    rows = page.locator(".count-rows > li").all()
    worths = [sum(map(int, row.locator(".counted small").all_text_contents())) for row in rows]
    assert sorted(worths) == sorted(end["view"]["result"]["points"])


def test_a_matchs_story_follows_its_scores(page):
    def hands(*gains):
        return [
            {
                "number": number,
                "scores": [sum(each) for each in zip(*gains[:number], strict=True)],
                "result": {"gains": gained},
            }
            for number, gained in enumerate(gains, 1)
        ]

    names, played = ["Ada", "Bo"], hands([0, 40], [30, 0], [60, 0], [15, 0])
    cases = [[played, names, {}], [played[:2], names, {"scoring": "penalty"}]]
    assert call(page, "room/match-story", "storyOf", cases) == [
        "Ada came from 40 behind, and took the lead for good in hand 3. "
        "The biggest was hand 3, which gave Ada 60.",
        "Ada led from the first hand to the last. The biggest was hand 1, which cost Bo 40.",
    ]
