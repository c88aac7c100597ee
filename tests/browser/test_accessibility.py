"""axe finds nothing serious, in either colour scheme, and a table can be played by ear."""

import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from tests.support.axe import faults
from tests.support.people import DESKTOP, PHONE, play_until
from tests.support.programs import Program
from tests.support.small_screens import too_small

LINKS = "links => links.filter(a => a.origin === origin).map(a => a.href)"
DOWNLOADS = ("export",)


def test_every_page_that_a_link_leads_to(visit, site):
    rival = Program(site)
    hosts = set()
    page = visit(f"{site.url}/sign-in", PHONE)
    page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    assert faults(page) == []
    page.goto(site.url)
    page.get_by_role("button", name="Private room").click()
    expect(page.locator("#waiting-seats")).to_contain_text("host, you")
    assert faults(page) == []
    room = page.url.rpartition("/")[2]
    with rival.socket(room) as socket:
        socket.sit_trusting()
        socket.until_status("playing")
        socket.send("resign")
        expect(page.locator("#verdict")).to_contain_text("Verified")

    unlinked = ["/recover", "/account/standing", "/join?code=none", f"/players/{rival.name}"]
    queue, seen = [page.url, *(site.url + path for path in unlinked)], set()
    page.set_viewport_size({"width": 320, "height": 568})
    found = {}
    for url in queue:
        route = resolve(urlsplit(url).path)
        kind = urlsplit(url).path if route.url_name == "rules" else route.route
        is_page = route.url_name not in (*DOWNLOADS, "first-rules") and "/api/" not in url
        if is_page and kind not in seen:
            seen.add(kind)
            assert page.goto(url).status < 500, url
            if route.url_name in ("room", "replay"):
                expect(page.locator(".hand .card")).to_have_count(7)
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            found[kind] = faults(page) + too_small(page)
            queue += page.locator("a[href]:not([download])").evaluate_all(LINKS)
    assert not any(found.values()), str({kind: each for kind, each in found.items() if each})
    assert {"/rules/holdem", "scores", "friends", "account", "device", "replay"} <= seen
    assert hosts - {""} == {f"127.0.0.1:{site.port}"}


def read(page, key):
    page.keyboard.press(key)
    return page.inner_text("#toast")


@pytest.mark.parametrize(("game", "device"), [("eights", PHONE), ("last-card", DESKTOP)])
def test_a_shedding_table_is_announced_and_read_on_demand(visit, site, game, device):
    page = visit(f"{site.url}/?game={game}", device)
    page.get_by_role("button", name="Dealt in at once").press("Enter")
    expect(page.locator(".yours")).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text(re.compile(r"Hand 1\. You hold \d+ cards"))
    assert faults(page) == []
    hand = read(page, "h")
    assert all(card in hand for card in page.locator(".hand .spoken").all_text_contents())
    top = page.locator(".discards .card").last.get_attribute("aria-label")
    assert re.match(f"The top card is the {top}, .* You are to play", read(page, "t"))

    page.evaluate(
        """() => {
            window.heard = [];
            const hear = (changes) => heard.push(...changes.flatMap((c) => [...c.addedNodes]));
            new MutationObserver(hear).observe(announcer, {childList: true});
        }"""
    )
    told = [
        each for each in page.locator(".story.current li").all_text_contents() if "played" in each
    ]
    play_until(page.locator("#result").is_visible, page, next_hand=False)
    heard = page.evaluate("heard.map((line) => line.textContent).join(' ')")
    plays = [
        each for each in page.locator(".story.current li").all_text_contents() if "played" in each
    ]
    assert re.search(".*".join(map(re.escape, plays[::-1][len(told) :])), heard)
    assert page.inner_text("#result h2") in heard
    expect(page.locator("#result")).to_be_focused()
    page.locator("#result").evaluate("sheet => sheet.getAnimations().forEach((a) => a.finish())")
    assert faults(page) == []
    if device is DESKTOP:
        return  # The panel was in sight all along.

    page.locator("#result").get_by_role("button", name="Check the deals").press("Enter")
    expect(page.locator("[data-verdict]")).to_be_visible()
    assert faults(page) == []
    page.get_by_role("tab", name="Table").press("Enter")
    assert faults(page) == []


def test_the_poker_table_is_played_by_keyboard_and_by_ear(visit, site):
    page = visit(f"{site.url}/?game=holdem", PHONE)
    page.get_by_role("button", name="Private room").press("Enter")
    expect(page.locator("#waiting-seats")).to_contain_text("host, you")
    with Program(site, "Rival").socket(page.url.rpartition("/")[2]) as rival:
        rival.sit_trusting()
        rival.until_status("playing")
        rival.move("call")
        expect(page.locator("#announcer")).to_contain_text("called 10. Your turn. Nothing to call.")
        assert re.fullmatch(r"You hold the .* and .*, and have 1,480 chips\.", read(page, "h"))
        expect(page.locator(".fold")).to_be_enabled()
        assert faults(page) == []
        page.keyboard.press("f")
        expect(page.locator(".picker")).to_be_visible()
        assert faults(page) == []
        page.keyboard.press("c")
        expect(page.locator("#announcer")).to_contain_text("checked. The flop: ")
        assert re.match(r"The board is the .* The pot is 40\. You are to act", read(page, "t"))
        expect(page.locator(".fold")).to_be_enabled()
        page.keyboard.press("4")
        page.keyboard.press("r")
        rival.until(lambda state: state["legal"])
        rival.move("call")
        expect(page.locator("#result")).to_be_focused()
    page.locator("#result").evaluate("sheet => sheet.getAnimations().forEach((a) => a.finish())")
    page.locator("#drawer-button").press("Enter")
    page.get_by_role("tab", name="Chat").press("Enter")
    assert faults(page) == []
    page.keyboard.press("Escape")
    expect(page.locator("#drawer-button")).to_be_focused()
