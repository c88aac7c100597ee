import re

from playwright.sync_api import expect

from tests.browser.steps import resign
from tests.support.people import PHONE
from tests.support.staff import PASSWORD, make_administrator

MARKUP = "<img src=x onerror=alert(1)> 🂡"


def guest(visit, site, name, **options):
    page = visit(f"{site.url}/sign-in", **options)
    form = {"name": name, "csrfmiddlewaretoken": page.get_attribute("[name=csrf-token]", "content")}
    page.request.post(f"{site.url}/account/guest", form=form)
    page.reload()
    return page


def test_from_a_friends_invitation_to_a_report_a_ban_and_a_refund(visit, site):
    cheat, victim = guest(visit, site, "Sly"), guest(visit, site, "Trusting", device=PHONE)
    cheat.goto(f"{site.url}/players/Trusting")
    cheat.get_by_role("button", name="Add friend").click()
    expect(victim.locator("#friends-count")).to_have_text("1")
    victim.get_by_role("link", name="Friends").click()
    victim.get_by_role("button", name="Accept").click()
    expect(victim.get_by_text("● online")).to_be_visible()
    victim.goto(f"{site.url}/fairness")

    cheat.goto(site.url)
    cheat.get_by_role("button", name="Private room").click()
    cheat.get_by_text("Change the rules").click()
    cheat.select_option("#host [name=rule-draw]", "3")
    cheat.get_by_text("Invite a friend").click()
    cheat.get_by_role("button", name="Invite").click()
    victim.locator(".news").get_by_role("link", name="Join").click()
    expect(victim.locator("#waiting .chips")).to_contain_text("Draw up to three")
    victim.get_by_role("button", name="Take a seat").click()
    expect(victim.locator(".hand .card")).to_have_count(7)

    cheat.get_by_role("tab", name="Chat").click()
    cheat.get_by_label("Message", exact=True).fill(MARKUP)
    cheat.keyboard.press("Enter")
    expect(victim.locator("#drawer-button")).to_have_text("Details 1")
    victim.locator("#drawer-button").click()
    victim.get_by_role("tab", name="Chat").click()
    expect(victim.locator("#drawer-button")).to_have_text("Details")
    victim.locator("#chat").get_by_text(MARKUP).click()
    victim.locator("#chat").get_by_role("button", name="Report").click()
    victim.locator(".question input").fill("Says that they can see my cards")
    victim.route("**/api/v1/reports", lambda route: route.abort(), times=1)
    victim.get_by_role("button", name="Send the report").click()
    expect(victim.locator(".question [role=alert]")).to_have_text("The server cannot be reached.")
    expect(victim.locator(".question input")).to_have_value("Says that they can see my cards")
    victim.get_by_role("button", name="Send the report").click()
    expect(victim.locator("#toast")).to_contain_text("A moderator will look")
    resign(victim)
    expect(victim.locator("#standings .down")).to_have_text("−4.4", timeout=30000)

    make_administrator(site, "Root")
    admin = visit(f"{site.url}/admin/")
    admin.get_by_label("Handle").fill("root")
    admin.get_by_label("Password").fill(PASSWORD)
    admin.get_by_role("button", name="Sign in").click()
    admin.get_by_role("link", name="Open reports").click()
    case = admin.get_by_role("row", name="Says that they can see my cards")
    case.get_by_role("link", name=re.compile(r"Report \d")).click()
    expect(admin.locator(".reported")).to_contain_text(MARKUP)
    for action in ("Ban", "Refund every opponent", "Close the report"):
        admin.locator("#act [name=kind]").select_option(label=action)
        admin.locator("#act [name=reason]").fill("Cheating")
        admin.get_by_role("button", name="Do it").click()
        expect(admin.locator(".messagelist")).to_contain_text(f"Done. {action}")

    cheat.locator(".news").get_by_role("link", name="Read it").click()
    expect(cheat.get_by_role("heading", name="Ban until")).to_be_visible()
    with cheat.expect_websocket() as opened:
        cheat.goto(f"{site.url}/fairness")
    if not opened.value.is_closed():
        opened.value.wait_for_event("close")
    expect(cheat.locator(".news")).to_have_count(0)
    victim.locator(".news").get_by_role("link", name="Read it").click()
    expect(victim.locator("main")).to_contain_text("+4.4")
    victim.goto(f"{site.url}/players/Trusting")
    expect(victim.locator("main")).to_contain_text("void")
    expect(victim.locator("main")).to_contain_text("No rated matches yet")

    # Undone, so that later guests at this address are not muted with the cheat.
    ban = admin.locator(".entry", has_text="Ban until")
    ban.get_by_label("Why undo it").fill("Served")
    ban.get_by_role("button", name="Undo").click()
    expect(admin.locator(".messagelist")).to_contain_text("Undone")


def test_no_button_is_drawn_before_its_script_has_arrived(visit, site):
    asker, asked = guest(visit, site, "Eager"), guest(visit, site, "Distant")
    asker.goto(f"{site.url}/players/Distant")
    asker.get_by_role("button", name="Add friend").click()
    expect(asked.locator("#friends-count")).to_have_text("1")

    def slowly(route):
        asked.wait_for_timeout(500)
        route.continue_()

    asked.route("**/js/people*.js", slowly, times=1)
    asked.get_by_role("link", name="Friends").click()
    asked.get_by_role("button", name="Accept").click()
    expect(asked.get_by_text("● online")).to_be_visible()


def test_a_form_is_sent_once_and_a_reload_shows_the_same_code(visit, site):
    page = guest(visit, site, "Hasty")
    page.goto(f"{site.url}/account")
    page.get_by_label("Password, of").fill(PASSWORD)
    stopped = page.get_by_role("button", name="Claim it").evaluate("""(button) => {
        const stopped = [];
        addEventListener("submit", (event) => stopped.push(event.defaultPrevented));
        button.click();
        button.click();
        return stopped;
    }""")
    assert stopped == [False, True]
    code = page.locator("#secret").inner_text()
    page.reload()
    expect(page.locator("#secret")).to_have_text(code)
