"""The campfire's three ways to play, with the site really gone."""

import re
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from campfire.native import NativeSodium
from campfire.sodium import Crypto, digest
from tests.support import axe
from tests.support.campfire_pages import (
    SLOW,
    begin,
    chips,
    close_panel,
    deal,
    expect_seated,
    finish_the_hand,
    holes,
    keep_pressing,
    open_panel,
    own_code,
    paste,
    press,
    rig,
    scan,
    wire_rows,
)
from tests.support.people import PHONE
from tests.support.sites import MANAGE, eventually, site_env

# A player who could check for free is asked again.
FOLD = ".controls:not(:has(.picker[open])) .fold, .picker[open] [data-move=fold]"


def get_ready(page):
    page.get_by_role("button", name="Get ready to play offline").click()
    expect(page.locator("#offline-ready")).to_be_visible(timeout=SLOW)


def in_table_panel(page, name):
    open_panel(page, "Table")
    press(page, name, "#players")
    close_panel(page)


def test_three_phones_pair_with_the_site_stopped_and_outlive_their_dealer(visit, site):
    phones = {name: visit(f"{site.url}/campfire", PHONE, rig) for name in ("Ada", "Bo", "Cy")}
    ada, bo, cy = everybody = list(phones.values())
    for page in everybody:
        get_ready(page)
    site.kill()
    try:
        for name, page in phones.items():
            page.goto(site.url)
            page.get_by_role("link", name="Campfire").click()
            begin(page, name, "Start a table" if page is ada else "Join a table")

        press(ada, "Pair a phone")
        scan(bo, ada)
        scan(ada, bo)
        expect_seated([ada, bo], 2)
        # Cy pairs with Bo alone, by pasting, and the first try is cut short.
        press(bo, "Pair a phone")
        paste(cy, own_code(bo)[:-9])
        expect(cy.locator("#pairing-problem")).to_contain_text("not a whole campfire code")
        paste(cy, f' "{own_code(bo)[:40].lower()} {own_code(bo)[40:]}" ')
        paste(bo, own_code(cy))
        expect_seated(everybody, 3)

        deal(everybody)
        expect(ada.locator("#subtitle")).to_have_text("Hand 1: nobody knows the deck")
        dealt = [holes(page) for page in everybody]
        assert len({card for pair in dealt for card in pair}) == 6
        keep_pressing(everybody, ".call-or-check", lambda: all(map(board, everybody)))
        before = finish_the_hand(everybody, FOLD)
        assert sum(before.values()) == 15_000
        press(cy, "Show the check")
        shown = cards_in(cy, "#check")
        assert sorted(shown) == sorted(card for pair in dealt for card in pair)
        close_panel(cy)

        for page in (ada, bo):
            in_table_panel(page, "Switch to dealer dealing")
        for page in everybody:
            expect(page.locator("#subtitle")).to_contain_text("could see every card")

        # Bo has introduced Cy to Ada.
        open_panel(cy, "Wire")
        expect(cy.locator("#wire-rows")).to_contain_text("sent ×2", timeout=SLOW)
        close_panel(cy)
        deal(everybody)
        [(leaver, dealer)] = [
            (name, page) for name, page in phones.items() if "you could" in subtitle(page)
        ]
        others = [page for page in everybody if page is not dealer]
        keep_pressing(everybody, ".call-or-check", lambda: all(map(board, everybody)))
        dealer.goto("about:blank")
        vote = f"[aria-label^='Go on without {leaver}']"
        keep_pressing(others, ".call-or-check", others[0].locator(f"#players {vote}").count)
        in_table_panel(others[0], f"Go on without {leaver}")
        press(others[1], f"Go on without {leaver}: 1 of 2 signed", "#holdups")
        for page in others:
            expect(page.locator("#between h2")).to_have_text("Hand 2 is void")
            expected = {
                name: held + (-20 if name == leaver else 10) for name, held in before.items()
            }
            assert chips(page) == expected
        deal(others)
        after = finish_the_hand(others, FOLD)
        assert (after[leaver], sum(after.values())) == (before[leaver] - 20, 15_000)

        # The leaver comes back to their chips, through one of the others.
        dealer.goto(f"{site.url}/campfire")
        dealer.get_by_role("button", name="Back to your table").click()
        press(dealer, "Pair a phone", "#holdups")
        open_panel(others[0], "Table")
        press(others[0], "Pair a phone", "#players")
        paste(others[0], own_code(dealer))
        expect(others[0].locator("#pairing-step")).to_contain_text("reply")
        paste(dealer, own_code(others[0]))
        expect_seated(everybody, 3)
        eventually(lambda: chips(dealer) == after)
        assert_the_panel_counts_what_the_channels_took(dealer)
    finally:
        site.start()


def cards_in(page, place):
    return page.locator(f"{place} .card").evaluate_all("all => all.map(c => c.dataset.card)")


def board(page):
    return cards_in(page, ".community")


def told_by_the_wire(page):
    """Every word that a row adds to its kind, in whatever form, but for amounts of chips."""
    words = {word for kind, *_ in wire_rows(page) for word in kind.split()[1:]}
    return {word for word in words if not word.isdigit()}


def subtitle(page):
    return page.locator("#subtitle").text_content()


def assert_the_panel_counts_what_the_channels_took(page):
    open_panel(page, "Wire")

    def is_the_same():
        words, taken = page.evaluate("[document.querySelector('#wire-totals').innerText, accepted]")
        return taken and f" {taken:,} bytes sent" in words

    eventually(is_the_same)


def test_two_tabs_play_and_the_wire_shows_no_hidden_card(visit, site):
    first = visit(f"{site.url}/campfire")
    begin(first, "<b>Ada</b>", "Across tabs", dealing="dealer")
    expect_seated([first], 1)
    with first.context.expect_page() as opened:
        first.locator("#between").get_by_role("link", name="Open another tab").click(timeout=SLOW)
    tabs = [first, opened.value]
    begin(tabs[1], "Bo", "Join this table")
    expect_seated(tabs, 2)
    assert set(chips(tabs[1])) == {"<b>Ada</b>", "Bo"}

    deal(tabs)
    keep_pressing(tabs, ".call-or-check", lambda: all(map(board, tabs)))
    for page, other in (tabs, tabs[::-1]):
        eventually(lambda page=page: told_by_the_wire(page) >= set(board(page)))
        assert told_by_the_wire(page) <= {"sealed", *board(page)}
        markup = page.locator("#wire-panel").inner_html()
        assert not set(re.findall(r"\w+", markup)) & set(holes(other))
        assert not set(cards_in(page, "body")) & set(holes(other))

    finish_the_hand(tabs, FOLD)
    open_panel(first, "Wire")
    expect(first.locator("#wire-rows")).to_contain_text("fold")
    sizes = {(kind.split()[0], *counts) for kind, _, *counts in wire_rows(first)}
    assert sizes >= {("commitment", 35, 64, 99), ("fold", 6, 64, 70), ("flop", 8, 64, 72)}

    in_table_panel(tabs[1], "Leave the table")
    expect(tabs[1].locator("#between h2")).to_have_text("You have left the table")
    expect_seated([first], 1)


@contextmanager
def plain_host(folder):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *words):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_the_export_plays_alone_from_any_folder_and_with_its_host_gone(visit, browser, tmp_path):
    command = [*MANAGE, "export_campfire", tmp_path / "host/games/fire"]
    subprocess.run(command, env=site_env(tmp_path / "data"), check=True)
    faults, asked = [], []
    with browser.new_context(**PHONE, reduced_motion="reduce") as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("response", lambda response: response.ok or faults.append(response.url))
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        with plain_host(tmp_path / "host") as host:
            page.goto(f"{host}/games/fire/")
            get_ready(page)
        page.reload()
        page.get_by_label("Bots").select_option("2")
        begin(page, "Ada", "Play alone")
        deal([page])
        assert set(finish_the_hand([page], FOLD)) == {"Ada", "Ash", "Birch"}
        rows = wire_rows(page)
        assert max(total for *_, total in rows) == 230
        assert {direction for _, direction, *_ in rows} == {"yours", "a bot’s"}
        assert told_by_the_wire(page) <= {"sealed", *board(page)}
        open_panel(page, "Wire")
        expect(page.locator("#wire-silent")).to_be_visible()
        expect(page.locator("#wire-totals")).to_contain_text("none transmitted")
        assert axe.faults(page) == []
        assert_libsodium_agrees_with_python(page)
    assert not faults
    assert all(url.startswith(f"{host}/games/fire/") for url in asked)


def assert_libsodium_agrees_with_python(page):
    """So a browser and a Python program can sit at one table."""
    native, seed = NativeSodium(), digest(b"seed")
    point, scalar = Crypto(native).point(seed), bytes([7] * 32)
    expected = [native.public_key(seed), native.sign(seed, b"hi"), point]
    expected += [native.multiply(scalar, point), b""]
    found = page.evaluate(
        """async ([seed, scalar]) => {
            const main = document.querySelector("script[src*='campfire/main']").src;
            const { loadSodium } = await import(new URL("sodium.js", main));
            const sodium = await loadSodium(new URL("campfire/libsodium.js", location.href).href);
            const [key, signature] = [sodium.publicKey(seed), sodium.sign(seed, "6869")];
            const point = sodium.point(seed);
            const products = [point, "00".repeat(32)].map((each) => sodium.multiply(scalar, each));
            const checks = ["6869", "686a"].map((text) => sodium.verify(key, text, signature));
            return [[key, signature, point, ...products], checks];
        }""",
        [seed.hex(), scalar.hex()],
    )
    assert found == [[each.hex() for each in expected], [True, False]]
