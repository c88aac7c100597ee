import re

from playwright.sync_api import expect

from tests.support.people import PHONE
from tests.support.programs import Program
from tests.support.sites import eventually


def test_a_worker_answers_a_question_from_the_lab_page(visit, site):
    page = visit(f"{site.url}/lab?game=last-card", PHONE)
    expect(page.get_by_text("It held at every size of table.").first).to_be_visible()
    expect(page.get_by_role("rowheader", name="Standard rules").first).to_be_visible()
    page.get_by_label("One bot").select_option("saver")
    page.get_by_label("With and without a rule").select_option("stack-draw-2")
    page.get_by_role("button", name="Play 20,000 hands").click()
    expect(page.get_by_text("Figures that are not changes")).to_be_visible(timeout=60_000)
    expect(page.locator("main")).not_to_contain_text("stack-draw-2")
    expect(page.get_by_role("table", name="Change in the length of a hand")).to_contain_text(
        "clearly above"
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Wild timing").click()
    expect(page.locator("#wild-timing").get_by_text("By matches")).to_be_in_viewport()


def a_badly_played_match(program):
    room = program.open_room(bots=["expert"], rules={"target": 1, "draw": 1})
    with program.socket(room) as socket:
        socket.choose = lambda legal: legal[-1]  # It draws whenever it may.
        socket.sit_trusting()
        socket.play()
    review = eventually(lambda: program.post(f"matches/{room}/review")["review"])
    return room if review["seats"][0]["mistakes"] else a_badly_played_match(program)


def test_a_match_against_the_expert_is_reviewed_in_the_replay_viewer(visit, site):
    ada = Program(site)
    room = a_badly_played_match(ada)
    page = visit(f"{site.url}/t/{room}/replay")
    page.get_by_role("tab", name="Review").click()
    expect(page.locator("#review-accounts tr")).to_have_count(2, timeout=60_000)
    slip = page.locator("#review-mistakes button").first
    expect(slip).to_contain_text(re.compile(f"{ada.name} chose to (draw|play the \\w+ of )"))
    move = int(re.search(r"move (\d+)", slip.locator("small").inner_text())[1])
    slip.click()
    expect(page.locator("#hand-number")).to_contain_text(f"Move {move} ")
    page.keyboard.press("End")
    expect(page.locator(".chances-key b")).to_have_text([re.compile("^(0|50|100)%")] * 2)


POKER = {"to_call": 1200, "raise_to": {"max": 1500, "is_bet": False}}
MOVE_WORDS = [
    ("eights", "draw", {}, "draw"),
    ("eights", "play 8s d", {}, "play the eight of spades and call diamonds"),
    ("last-card", "play r3", {}, "play the red 3"),
    ("last-card", "play g+2 last", {}, "play the green draw-two and say Last!"),
    ("last-card", "play r7 0", {}, "play the red 7 and swap with Ada"),
    ("last-card", "play wild b last", {}, "play the wild, call blue and say Last!"),
    ("holdem", "call", POKER, "call 1,200"),
    ("holdem", "raise 1400", POKER, "raise to 1,400"),
    ("holdem", "raise 1500", POKER, "go all-in for 1,500"),
    ("holdem", "raise 40", {"raise_to": {"max": 1500, "is_bet": True}}, "bet 40"),
]


def test_a_review_has_words_for_every_kind_of_move(visit, site):
    page = visit(f"{site.url}/sign-in")
    script = """async ([name, move, view]) =>
        (await import(`/static/js/games/${name}.js`)).default.moveWords(move, view, ["Ada"])"""
    for *case, words in MOVE_WORDS:
        assert page.evaluate(script, case) == words
