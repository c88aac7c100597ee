"""The page says what leaving, ending a table or a kick will cost, and afterwards what happened."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.steps import tamper_with_states
from tests.support.people import PHONE, play_to_the_end
from tests.support.programs import Program

OPEN_ENDED = {"freeze-out": False}


@contextmanager
def guest_at_a_table_of_three(visit, site, names, **terms):
    """A program hosts from seat 0, the page has seat 1, and another program seat 2."""
    host, other = (Program(site, name) for name in names)
    room = host.open_room(seats=3, **terms)
    with host.socket(room) as first, other.socket(room) as last:
        first.sit_trusting()
        page = visit(f"{site.url}/t/{room}", PHONE)
        expect(page.locator("#waiting [data-audience]")).to_contain_text("every card face up")
        page.get_by_role("button", name="Take a seat").click()
        expect(page.locator("#waiting-seats")).to_contain_text("you")
        last.sit_trusting()
        for socket in (first, last):
            socket.until_status("playing")
        yield page, first, last


def answer(page, label):
    page.get_by_role("dialog").get_by_role("button", name=label).click()


def open_the_table_tab(page):
    page.get_by_role("button", name="Details").click()
    page.get_by_role("tab", name="Table").click()


def test_a_resigner_is_asked_again_when_their_place_has_changed(visit, site):
    with guest_at_a_table_of_three(visit, site, ["Stayer", "Quitter"]) as (page, _, quitter):
        open_the_table_tab(page)
        page.get_by_role("button", name="Resign").click()
        expect(page.get_by_role("dialog")).to_contain_text("you will come last")
        quitter.send("resign")
        expect(page.locator("#board")).to_contain_text("left: house bot")
        answer(page, "Resign")
        expect(page.get_by_role("dialog")).to_contain_text("you will come 2nd of 3")
        answer(page, "Resign")
        own = page.locator("#standings li").nth(1)
        expect(own).to_contain_text("2You")
        expect(own).to_contain_text("Resigned, so placed above only others who left.")


def test_a_guest_may_leave_an_open_ended_table_and_is_told_who_ended_it(visit, site):
    terms = {"game": "holdem", "rules": OPEN_ENDED}
    with guest_at_a_table_of_three(visit, site, ["Opener", "Closer"], **terms) as table:
        page, host, other = table
        for socket in (other, host):
            socket.until(lambda state: state["legal"])
            socket.move("fold")
        sheet = page.locator("#result")
        expect(sheet.get_by_role("button", name="Leave the table")).to_be_visible()
        expect(sheet.get_by_role("button", name=re.compile("End the|Stop the"))).to_have_count(0)
        other.send("stop")
        expect(sheet).to_contain_text("Closer ended the table.")


def test_a_host_is_warned_of_a_kicks_cost_and_the_sheet_credits_the_person(visit, site):
    page = visit(f"{site.url}/?game=eights", PHONE)
    page.get_by_role("button", name="Private room").click()
    expect(page.locator("#waiting-seats")).to_contain_text("host, you")
    rival, room = Program(site, "Unwanted"), page.url.rpartition("/")[2]
    with rival.socket(room) as socket:
        socket.sit_trusting()
        user_id = socket.until_status("playing")["seats"][1]["user_id"]
    expect(page.locator("#banner")).to_contain_text(re.compile(r"Unwanted is disconnected.* \d+ s"))
    with rival.socket(room):
        open_the_table_tab(page)
        page.locator("#players").get_by_role("button", name="Kick").click()
        expect(page.get_by_role("dialog")).to_contain_text("you will come last")
        answer(page, "Kick")
        expect(page.locator("#players")).to_contain_text("Removed by the host")
    page.get_by_role("button", name="Resign").click()
    answer(page, "Resign")
    expect(page.locator("#result h2")).to_have_text("First place goes to Unwanted")
    winner = page.locator("#standings li").first
    expect(winner.get_by_role("link", name="Unwanted")).to_have_attribute("href", f"/u/{user_id}")
    expect(winner).to_contain_text("Was removed by the host")


def test_a_freeze_out_of_three_ends_on_its_deciding_hand(visit, site):
    terms = {"game": "holdem", "rules": {"stack": 20, "blind": 20, "level": 1}}
    with guest_at_a_table_of_three(visit, site, ["Caller", "Shover"], **terms) as (page, *others):
        with ThreadPoolExecutor() as threads:
            for socket in others:
                socket.choose = lambda legal: legal[-1]
                threads.submit(socket.play)
            play_to_the_end(page)
        expect(page.locator("#result details .board-cards")).to_be_visible()
        expect(page.locator("#result .triumph [data-card]")).to_have_count(0)


def test_two_friends_at_an_open_ended_table_and_one_changes_name(visit, site):
    room = Program(site).open_room(game="holdem", rules=OPEN_ENDED)
    host, guest = (visit(f"{site.url}/t/{room}") for _ in range(2))
    for page, name in ((host, "Steady"), (guest, "Before")):
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Take a seat").click()
        expect(page.locator("#players")).to_contain_text(name)
    guest.get_by_role("button", name="Fold").click()
    expect(host.locator("#result")).to_be_visible()
    guest.goto(f"{site.url}/account")
    guest.get_by_label("The name that you play under").fill("After")
    guest.get_by_role("button", name="Change name").click()

    host.get_by_role("tab", name="Table").click()
    host.locator("#players").get_by_role("button", name="Report").click()
    host.get_by_role("dialog").get_by_role("textbox").fill("Rude.")
    answer(host, "Send the report")
    expect(host.locator("#toast")).to_contain_text("Thank you")
    profile = host.locator("#players a").last.get_attribute("href")

    host.locator("#result").get_by_role("button", name="End the table").click()
    expect(host.get_by_role("dialog")).to_contain_text("End the table for everybody?")
    answer(host, "End the table")
    expect(host.locator("#result")).to_contain_text("ended the table.")

    host.goto(site.url + profile)
    expect(host.locator("h1")).to_contain_text("After")
    host.get_by_role("button", name="Block").click()
    expect(host.get_by_role("button", name="Unblock")).to_be_visible()


def test_the_banner_warns_what_the_house_bots_cover_costs(visit, site):
    own = {"covered": True}

    def cover(state):
        if state["status"] == "playing":
            state["seats"][0].update(own)

    page = visit(f"{site.url}/?game=eights", PHONE, lambda page: tamper_with_states(page, cover))
    page.get_by_role("button", name="Private room").click()
    expect(page.locator("#waiting-seats")).to_contain_text("host, you")
    with Program(site).socket(page.url.rpartition("/")[2]) as rival:
        rival.sit_trusting()
        expect(page.locator("#banner")).to_contain_text("If it makes over a third of your moves")
        own["departure"] = "absent"
        rival.send("pace", percent=50)
        expect(page.locator("#banner")).to_contain_text("you forfeit unless you play on")
