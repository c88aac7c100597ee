import re

from playwright.sync_api import expect

from tests.support.people import PHONE
from tests.support.programs import Program

CARDS = r"The cards (were even|(gave|cost) (you|them) about \d+)\."


def test_the_result_sheet_and_the_replay_say_what_the_cards_were_worth(visit, site):
    ada = Program(site)
    room = ada.open_room(bots=["medium"], rules={"target": 1})
    with ada.socket(room) as socket:
        socket.sit_trusting()
        socket.play()
    sentence = re.compile(rf"{ada.name} (won|lost) by \d+\. {CARDS}")
    page = visit(f"{site.url}/t/{room}", PHONE)
    expect(page.locator("#result #luck")).to_contain_text(sentence, timeout=60_000)
    page = visit(f"{site.url}/t/{room}/replay")
    page.get_by_role("tab", name="Match").click()
    expect(page.locator("#luck")).to_contain_text(sentence)
