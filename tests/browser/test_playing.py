import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.steps import OWN_TURN, resign
from tests.support.people import (
    PHONE,
    PLAIN_HTTP_HOST,
    cards_in_hand,
    play_to_the_end,
    play_until,
    take_a_step,
)
from tests.support.programs import Program


def start(page, button, **options):
    page.get_by_text("Rules and players").click()
    for name, value in options.items():
        page.select_option(f"[name={name}]", value)
    page.get_by_role("button", name=button).click()


def hoard(page):
    """Draws if it can, and says whether the hand is over."""
    if page.locator("#board:not(.answered) .stock.can-act").count():
        page.keyboard.press("d")
    elif page.locator(OWN_TURN).count():
        take_a_step(page, next_hand=False)
    return page.locator("#result").is_visible()


def test_two_people_play_a_match_check_it_and_reach_the_leaderboard(visit, site):
    # Over plain HTTP, as friends on one network are.
    address = f"http://{PLAIN_HTTP_HOST}:{site.port}"
    host = visit(address)
    assert not host.evaluate("isSecureContext")
    start(host, "Open a room like this", **{"rule-target": "50", "rule-draw": "1"})
    expect(host.get_by_alt_text("QR code")).to_be_visible()

    friend = visit(address, PHONE)
    friend.fill("#code", " ".join(host.inner_text("#room-code").lower()))
    friend.get_by_role("button", name="Join").tap()
    friend.locator("#seal").tap()
    expect(friend.locator("[data-commitment]")).to_be_hidden()
    friend.get_by_text("The commitment", exact=True).tap()
    expect(friend.get_by_text(re.compile("^[0-9a-f]{64}$"))).to_be_visible()
    friend.get_by_role("button", name="Close").tap()
    expect(friend.locator("#seal")).to_be_focused()
    friend.get_by_label("Your name").fill("Ada")
    friend.get_by_text("Add lucky words").tap()
    friend.locator("#sit [data-lucky-words]").fill('naïve, "♠"')
    friend.get_by_role("button", name="Take a seat").tap()
    expect(host).to_have_title(re.compile("Your turn"))

    play_until(lambda: host.locator(".story.current li").count() > 5, host, friend)
    play_until(friend.locator(OWN_TURN).count, host)
    held, story = cards_in_hand(friend), friend.text_content("#history-panel")
    friend.reload()
    expect(friend.locator(".hand .card")).to_have_count(len(held))
    assert (cards_in_hand(friend), friend.text_content("#history-panel")) == (held, story)

    # A friend who hoards cards loses the match in a hand or two.
    play_until(lambda: hoard(friend), host, next_hand=False)
    play_to_the_end(host, friend)
    for page in (host, friend):
        expect(page.locator("#verdict")).to_have_text(
            "Verified by replay, and rated.", timeout=30000
        )
        expect(page.locator("#standings .up")).to_have_count(1)
        expect(page.locator("#seal")).to_have_attribute("data-seal", "pass")
        page.locator("#result").get_by_role("button", name="Check the deals").click()
        expect(page.locator("[data-verdict=pass]")).to_be_visible()
        expect(page.locator(".findings .open")).to_have_count(0)

    friend.get_by_role("button", name="Copy the receipt").tap()
    expect(friend.locator("#toast")).to_have_text("The receipt is copied.")
    receipt = friend.text_content("#receipt-text")
    assert "naïve" in receipt
    pasted = subprocess.run([sys.executable, "-i"], input=receipt.encode(), capture_output=True)
    assert b"Hand 1 checks out" in pasted.stdout
    assert b"Error" not in pasted.stderr

    friend.get_by_role("button", name="Close").tap()
    friend.get_by_role("link", name="Leaderboard").tap()
    expect(friend.locator("#provisional #me")).to_contain_text("Ada")


def test_a_seek_stays_open_behind_a_bot_game_and_a_rematch_changes_who_leads(visit, site):
    first = visit(site.url)
    first.get_by_role("button", name="Find an opponent").click()
    first.get_by_role("button", name="Play the bots while you wait").click()
    expect(first.locator(".hand .card")).to_have_count(7)
    expect(first.locator("#seek button")).to_have_text("Cancel")

    second = visit(site.url)
    expect(second.locator("#lobby").get_by_role("button", name="Play")).to_be_visible(timeout=15000)
    second.get_by_role("button", name="Find an opponent").click()
    first.get_by_role("link", name="Join the table").click()
    expect(first).to_have_title(re.compile("Your turn"))
    assert first.url == second.url

    watcher = visit(site.url)
    watcher.get_by_role("link", name="Watch", exact=True).click()
    expect(watcher.locator(".seat")).to_have_count(2)
    assert cards_in_hand(watcher) == []
    expect(watcher.locator("#hand-number")).to_contain_text("Watching")

    resign(first)
    expect(second.locator("#result h2")).to_have_text("You win the match")
    first.get_by_role("button", name="Rematch").click()
    second.get_by_role("button", name="Accept the rematch").click()
    expect(second).to_have_title(re.compile("Your turn"))


def test_a_double_click_draws_once_and_25_cards_fit_a_phone(visit, site):
    page, sent = visit(site.url, PHONE), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    start(page, "Open a room like this")
    expect(page.locator("#while-waiting .notice")).to_contain_text("only on this computer")
    expect(page.get_by_role("button", name="Fill with bots")).to_be_visible()
    expect(page.get_by_role("button", name="Start with those here")).to_be_hidden()
    with Program(site).socket(page.url.rpartition("/")[2]) as rival:
        rival.sit_trusting()
        expect(page.locator(".stock.can-act")).to_be_visible()
        page.locator(".stock").dblclick(delay=60)
        expect(page.locator(".hand .card")).to_have_count(8)
        assert sum('"draw"' in text for text in sent) == 1
        state = rival.until(lambda state: state["seq"] == 1)

    page.evaluate(
        """async ({view, seats}) => {
            const game = (await import("/static/js/games/eights.js")).default;
            const hand = game.pack.slice(0, 25);
            const board = game.createBoard(document.getElementById("board"), () => {});
            board.draw({view: {...view, hand}, seats, seat: 1, live: true, legal: []});
        }""",
        state,
    )
    reachable = page.locator(".hand .card").evaluate_all(
        """cards => cards.map(card => {
            const box = card.getBoundingClientRect();
            const fits = box.left >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
            return fits && card.contains(document.elementFromPoint(box.x + 14, box.y + 14));
        })"""
    )
    assert reachable == [True] * 25
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(page.locator(".in-play")).to_be_in_viewport(ratio=1)


def test_the_table_comes_back_by_itself_after_a_restart_and_moves_by_personal_link(visit, site):
    page = visit(site.url)
    page.get_by_role("button", name="Dealt in at once").click()
    expect(page.locator(".hand .card")).to_have_count(7)
    site.kill()
    try:
        expect(page.locator("#banner")).to_contain_text("Reconnecting")
    finally:
        site.start()
    expect(page.locator("#banner")).to_be_hidden(timeout=20000)

    page.get_by_role("tab", name="Table").click()
    page.get_by_role("button", name="Move to another browser").click()
    other = visit(page.inner_text("#personal-link-shown .hash"))
    other.get_by_role("button", name="Continue as").click()
    expect(other.locator(".hand .card")).to_have_count(7)
    assert cards_in_hand(other) == cards_in_hand(page)


def test_the_replay_steps_scrubs_hides_hands_and_links_to_a_move(visit, site):
    program = Program(site)
    room = program.open_room(bots=["medium"], rules={"target": 200})
    with program.socket(room) as socket:
        socket.sit()
        socket.play()
    actions = program.get(f"matches/{room}/record")["actions"]
    moves = range(1, len(actions))
    eight = next(move for move in moves if actions[move - 1][1].startswith("play 8"))

    page = visit(f"{site.url}/t/{room}/replay?move={eight}")
    expect(page.locator(".in-play")).to_contain_text("called by")
    page.keyboard.press("Home")
    expect(page.locator(".seat [data-card]")).to_have_count(7)
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("move=1&"))
    page.select_option("#eyes", "1")
    expect(page.locator(".seat [data-card]")).to_have_count(0)
    page.locator("#autoplay").click()
    expect(page).to_have_url(re.compile(r"move=([3-9]|\d\d+)&"))
    page.locator("#scrub").fill(page.get_attribute("#scrub", "max"))
    expect(page).to_have_url(re.compile(f"move={len(actions)}&"))
    expect(page.locator("#result")).to_contain_text("the hand")
    page.get_by_role("tab", name="Match").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert download.value.suggested_filename == f"fairhand-{room}.json"
