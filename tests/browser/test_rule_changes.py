"""Nobody is dealt into a rated match under rules that they have not agreed to."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.programs import Program

COIN_FLIP = {"stack": 20, "blind": 20}


@contextmanager
def rules_changed_after_sitting(visit, site, host_name):
    program = Program(site, host_name)
    room = program.open_room(game="holdem", seats=3, rated=True)
    with program.socket(room) as host:
        host.sit_trusting()
        page = visit(f"{site.url}/t/{room}")
        page.get_by_role("button", name="Take a seat").click()
        expect(page.locator("#waiting-seats")).to_contain_text("you")
        host.send("rules", rules=COIN_FLIP)
        host.send("start")
        expect(page.get_by_role("dialog")).to_contain_text("The host changed the rules")
        yield page, host


def test_the_seed_waits_for_the_players_word_even_after_a_reload(visit, site):
    with rules_changed_after_sitting(visit, site, "Fickle") as (page, host):
        page.reload()
        page.get_by_role("button", name="Play with these rules").click()
        host.until(lambda state: state["view"].get("history"))


def test_a_player_who_declines_the_new_rules_leaves_the_table(visit, site):
    with rules_changed_after_sitting(visit, site, "Shifty") as (page, host):
        host.until_status("seeding")
        page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
        host.until_status("waiting")
        expect(page).to_have_url(f"{site.url}/?game=holdem")
