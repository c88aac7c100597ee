from playwright.sync_api import expect

from tests.browser.steps import resign
from tests.support.people import PHONE
from tests.support.sites import eventually


def open_private_room(page, clock=False):
    page.get_by_text("Rules and players").click()
    page.get_by_label("A clock on every move").set_checked(clock)
    page.get_by_role("button", name="Open a room like this").click()
    expect(page.locator("#waiting-seats")).to_contain_text("host, you")
    return page.url


def test_a_host_is_called_back_and_a_rematch_is_declined_and_withdrawn(visit, site):
    host = visit(site.url, PHONE)
    room = open_private_room(host)
    host.goto("about:blank")
    heard = []
    host.on("websocket", lambda inbox: inbox.on("framereceived", lambda text: heard.append(text)))
    host.goto(f"{site.url}/fairness")
    eventually(lambda: host.evaluate("0") or heard)
    friend = visit(room)
    friend.get_by_label("Your name").fill("Bo")
    friend.get_by_role("button", name="Take a seat").click()
    host.get_by_role("link", name="Go to the table").tap()
    expect(friend.locator(".hand .card")).to_have_count(7)

    resign(friend)
    host.get_by_role("button", name="Rematch").tap()
    expect(host.locator("#waiting-seats")).to_contain_text("host, you")
    friend.get_by_role("button", name="Decline").click()
    expect(host.locator("#result")).to_contain_text("Bo declined the rematch.")

    host.goto(room)
    friend.get_by_role("button", name="Rematch", exact=True).click()
    expect(host.locator("#result")).to_contain_text("Bo wants a rematch.")
    friend.get_by_role("button", name="Leave").click()
    expect(host.get_by_role("button", name="Rematch", exact=True)).to_be_visible()
    expect(host.locator("#result")).not_to_contain_text("wants a rematch")


def test_a_second_clocked_seat_is_taken_only_when_the_player_says_so(visit, site):
    page = visit(site.url, PHONE)
    open_private_room(page, clock=True)
    page.goto(f"{site.url}/?game=holdem")
    page.get_by_text("Rules and players").tap()
    page.get_by_label("A clock on every move").check()
    page.get_by_role("button", name="Open a room like this").tap()
    expect(page.locator("#clash")).to_contain_text("already seated in a Crazy Eights room")
    page.get_by_role("button", name="Play both").tap()
    expect(page.locator("#waiting-seats")).to_contain_text("host, you")
    expect(page.locator("#clash")).to_be_hidden()


def test_the_room_form_offers_no_more_seats_than_the_game_has(visit, site):
    page = visit(site.url)
    page.get_by_text("Rules and players").click()
    page.select_option("[name=bots]", "4")
    page.select_option("[name=people]", "5")
    expect(page.locator("[name=bots]")).to_have_value("2")
    expect(page.locator("[name=bots] option:enabled")).to_have_text(["0", "1", "2"])
