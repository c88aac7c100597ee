import json
from pathlib import Path

from playwright.sync_api import expect

from tests.lab.test_phh_import import TEXT
from tests.support.long_records import holdem_record, raising_war
from tests.support.people import PHONE

HISTORIES = Path(__file__).parents[1] / "lab" / "histories"


def choose(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("#file").set_input_files(file)


def test_a_phone_steps_through_a_file_of_hands_and_sees_its_errors(visit, site):
    page = visit(f"{site.url}/replay", PHONE)
    sizes = []
    page.on(
        "response", lambda answer: sizes.append(answer.request.all_headers().get("content-length"))
    )
    unknown, partial = ((HISTORIES / f"{n}.phh").read_text() for n in ("unknown-stacks", "partial"))
    text = f"[1]\n{unknown}[2]\n{TEXT.replace('cbr 300', 'cbr 11')}[3]\n{partial}"
    choose(page, "three.phhs", text)
    expect(page.locator("#hand-number")).to_contain_text("Move 0")
    page.keyboard.press("End")
    expect(page.locator("#result")).to_contain_text("+7")
    expect(page.locator("main")).not_to_contain_text("999")

    page.get_by_role("button", name="Details").click()
    page.get_by_role("tab", name="File").click()
    page.locator("#part").fill("2")
    page.locator("#part").blur()
    expect(page.locator("#file-error")).to_contain_text("hand 2: Action 4")
    page.locator("#file-error").click()  # Which fails if the drawer covers it.
    page.get_by_role("button", name="Next hand").click()
    expect(page.locator("#hand-number")).to_contain_text("Move 0")
    page.keyboard.press("End")
    expect(page.locator("#result")).to_contain_text("not finished")
    page.get_by_role("button", name="Previous hand").click()
    expect(page.locator("#file-name")).to_have_text("2 of 3 in three.phhs")
    assert sizes.count(str(len(text.encode()))) == 1


def test_a_bots_moves_are_not_credited_to_the_person_and_a_huge_hand_opens(visit, site):
    page = visit(f"{site.url}/replay")
    actions = [[1, "call"], [0, "check"], [0, "raise 2"], [1, "fold"], [0, "fold"]]
    events = [[1, 0, "cover"], [2, 0, "return"], [4, 0, "resign"]]
    choose(page, "match.json", json.dumps(holdem_record(actions, events=events)))
    expect(page.locator("#hand-number")).to_contain_text("Move 0")
    page.keyboard.press("End")
    expect(page.locator("#result")).to_contain_text("Ada: Resigned, so placed last.")
    for sentence in (
        "Hand 1 · Ada wins the pot",
        "Ada is away or out of time, so a bot plays the seat.",
        "Bot for Ada checked.",
        "Ada is back.",
        "Ada bet 2.",
        "Bot for Ada folded.",
    ):
        expect(page.locator("#history-panel").get_by_text(sentence, exact=True)).to_have_count(1)

    choose(page, "war.json", json.dumps(raising_war(2000)))
    expect(page.locator("#hand-number")).to_have_text("Move 0 · ")
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#hand-number")).to_have_text("Move 1999 · ")
