"""What differs between browsers and devices: copying, audio, storage, and who holds a run."""

import re

from playwright.sync_api import expect

from tests.support.campfire_pages import (
    SLOW,
    begin,
    close_panel,
    deal,
    expect_seated,
    open_panel,
    own_code,
    paste,
    press,
    rig,
)
from tests.support.people import PHONE, PLAIN_HTTP_HOST
from tests.support.sites import eventually

PASSWORD = "a long walk home"


def test_two_phones_on_plain_http_copy_a_code_switch_the_dealing_and_part(visit, site):
    url = f"{site.url}/campfire"
    ada = visit(url.replace("127.0.0.1", PLAIN_HTTP_HOST), PHONE, rig)
    bo = visit(url, PHONE, rig)
    begin(ada, "Ada", "Start a table", dealing="dealer")
    begin(bo, "Bo", "Join a table")
    press(ada, "Pair a phone")
    invite = own_code(ada)
    assert ada.evaluate("navigator.clipboard") is None
    press(ada, "Copy mine", "#pairing")
    expect(ada.locator("#copy-outcome")).to_have_text("The code is copied.")
    ada.get_by_label("Their code").press("ControlOrMeta+v")
    expect(ada.get_by_label("Their code")).to_have_value(invite)
    ada.evaluate("() => { document.execCommand = () => false }")
    press(ada, "Copy mine", "#pairing")
    expect(ada.locator("#copy-outcome")).to_contain_text("would not copy")

    paste(bo, invite)
    paste(ada, own_code(bo))
    expect_seated([ada, bo], 2)
    press(bo, "Pair a phone")
    paste(bo, invite)
    expect(bo.locator("#pairing-problem")).to_contain_text("has been used")
    press(bo, "Close", "#pairing")

    open_panel(ada, "Table")
    press(ada, "Switch to blind dealing", "#players")
    close_panel(ada)
    expect(bo.locator("#between")).to_contain_text("Ada wants to switch to blind dealing")
    press(bo, "Agree")
    expect(ada.locator("#subtitle")).to_contain_text("nobody knows the deck")

    deal([ada, bo])
    eventually(lambda: any(map(is_on_turn, (ada, bo))))
    leaver, stayer = sorted((ada, bo), key=is_on_turn, reverse=True)
    press(leaver, "All-in", ".sizing")
    leaver.locator(".controls .raise").click()
    expect(stayer).to_have_title(re.compile("Your turn"))
    open_panel(leaver, "Table")
    press(leaver, "Leave the table", "#players")
    press(leaver, "Leave", "dialog[open]")
    close_panel(leaver)
    expect(leaver.locator("#between h2")).to_have_text("Leaving after this hand")
    press(leaver, "Give it up")
    press(leaver, "Give it up", "dialog[open]")
    expect(leaver.locator("#between")).to_contain_text("You have no chips left")
    expect(stayer.locator(".edge .plate")).to_contain_text("left")
    press(leaver, "Sit down with 5,000")
    expect(stayer.locator("#between")).to_contain_text("starts again with 5,000 new chips")
    open_panel(stayer, "Wire")
    expect(stayer.locator("#wire-rows tr", has_text="gives up the seat").first).to_contain_text(
        "Ada" if leaver is ada else "Bo"
    )


def is_on_turn(page):
    return "Your turn" in page.title()


def test_a_guests_run_stops_in_mid_hand_and_counts_after_signing_in(visit, site):
    other = visit(site.url)
    claim = {"form": "claim", "name": "Runner", "password": PASSWORD}
    for path, form in (("/account/guest", {}), ("/account", claim)):
        post(other, site.url + path, form)

    page = visit(f"{site.url}/campfire", PHONE)
    page.get_by_role("button", name="Get ready to play offline").click()
    expect(page.locator("#may-be-cleared")).to_be_visible(timeout=SLOW)
    page.context.set_offline(True)
    page.goto(f"{site.url}/device")
    expect(page.locator("#short-of-tokens")).to_be_visible()
    expect(page.locator("#ready")).to_be_hidden()
    page.context.set_offline(False)
    expect(page.locator("#ready")).to_be_visible(timeout=SLOW)

    page.evaluate(
        "for (const form of document.querySelectorAll('[data-game]')) form.requestSubmit()"
    )
    page.wait_for_url("**/device/table#*")
    table = page.url
    assert len(page.evaluate("JSON.parse(localStorage['fairhand:runs'])")) == 1
    expect(page.locator(".hand .card").first).to_be_visible(timeout=SLOW)
    post(page, f"{site.url}/sign-in", {"username": "Runner", "password": PASSWORD})
    open_panel(page, "Table")
    page.locator("#resign").click()
    press(page, "Stop the run", "dialog[open]")
    expect(page.locator("#verdict")).to_contain_text("the guest who began it", timeout=SLOW)
    expect(page.locator("#result")).to_contain_text(re.compile(r"A bot made \d+ moves? in this"))
    page.goto(f"{site.url}/device")
    expect(page.locator(f"#runs li:has([href$='{table.partition('#')[2]}'])")).to_contain_text(
        "handed in"
    )


def post(page, url, form):
    [token] = [each["value"] for each in page.context.cookies() if each["name"] == "csrftoken"]
    assert page.request.post(url, form=form, headers={"X-CSRFToken": token}).ok


def test_audio_is_resumed_during_a_tap_so_that_a_later_chime_is_heard(visit, site):
    like_safari = """
        window.started = 0;
        let isAllowed = false;
        Object.defineProperty(BaseAudioContext.prototype, "state", {
          get: () => (isAllowed ? "running" : "suspended"),
        });
        AudioContext.prototype.resume = () => {
          isAllowed ||= Boolean(window.event?.isTrusted);
          return new Promise((resolve) => isAllowed && resolve());
        };
        OscillatorNode.prototype.start = () => (window.started += 1);
        OscillatorNode.prototype.stop = () => {};
    """
    chime = """async () => {
        const main = document.querySelector("script[src*='campfire/main']").src;
        (await import(new URL("../lib/sounds.js", main))).sound("chime");
        await new Promise((resolve) => setTimeout(resolve));
        return started;
    }"""
    page = visit(f"{site.url}/campfire", prepare=lambda page: page.add_init_script(like_safari))
    assert page.evaluate(chime) == 0
    page.get_by_role("heading", name="Nobody in charge").click()
    assert page.evaluate(chime) == 2
