"""The fairness page, given receipts as tables make them and as people pass them on."""

import re
import subprocess
import sys
import textwrap

from playwright.sync_api import expect

from tests.support.axe import faults
from tests.support.programs import Program
from tests.support.sites import ROOT

CHECK = """(text) => {
    pasted.value = text;
    document.getElementById("check-receipt").click();
    const report = document.getElementById("check-report");
    return report.querySelector(".fail")?.lastChild.textContent
        ?? report.firstChild.dataset.verdict ?? report.textContent;
}"""


def flip(pattern):
    """Changes the character that follows."""
    other = lambda found: found[1] + "01"[found[2] == "0"]  # noqa: E731
    return lambda text: re.sub(f"({pattern})(.)", other, text, count=1)


def swap(pattern):
    """Moves the last card of a list to its front."""
    return lambda text: re.sub(rf'({pattern})([^"|\n]+) ([^"|\s]+)', r"\1\3 \2", text, count=1)


HARMLESS = [
    lambda text: text,
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: f'Look at "this:\n```python\n{text}```\nFair?',
    lambda text: "\n".join(line.strip() for line in text.splitlines()),
    lambda text: "\n".join(textwrap.fill(line, 200) for line in text.splitlines()),
    lambda text: re.sub(r'"(.*?)"', r"“\1”", text),
    lambda text: text + 'import os; os.system("anything")',
    lambda text: textwrap.indent(text, "> "),
    lambda text: text.replace("'", "’"),
]
FORGED_ASSIGNMENTS = [
    (flip('master = "'), "The server’s secret does not match its commitment."),
    (flip(r'\nseeds = \["'), "A player’s seed does not match its hash."),
    (flip(r'\(1, "'), "Hand 1: its seed does not come from the server’s secret."),
    (swap('pack = "'), "The pack does not start in the published order."),
    (
        lambda text: text.replace('\n     "', '\n     "As ', 1),
        "Hand 1: the seeds give a different shuffle.",
    ),
    (
        lambda text: text.replace("by seat: ", "by seat: Zz "),
        "Hand 1: the shuffle does not deal those hands.",
    ),
    (lambda text: re.sub('master = ".*', "master = None", text), "open"),
    (lambda text: text * 2, "This gives “commitment” twice. Paste one receipt at a time."),
    (lambda text: text[: text.index("(1, ") + 9], "The receipt stops in the middle of “hands”."),
    (lambda text: 'commitment = "' + '\\"' * 200_000, "The receipt’s “commitment” is damaged."),
    (lambda text: "hello", "This has no “commitment”. Paste all that Copy the receipt gave you."),
]
FORGED_DATA = [
    (flip('"master": "'), "The server’s secret does not match its commitment."),
    (flip(r'"seeds": \[\s*"'), "A player’s seed does not match its hash."),
    (flip('"seed": "'), "Hand 1: its seed does not come from the server’s secret."),
    (swap('"pack": "'), "The pack does not start in the published order."),
    (swap('"shuffled": "'), "Hand 1: the seeds give a different shuffle."),
    (
        lambda text: text.replace('"hands":', '"master": "0", "hands":'),
        "The server’s secret does not match its commitment.",
    ),
    (
        lambda text: text.replace('"hands":', """"note": "'''", "hands":"""),
        "The receipt’s “data” is damaged.",
    ),
    (
        lambda text: text.replace("\nreceipt =", "\nreceipt = {}; decoy ="),
        "The receipt’s “data” is damaged.",
    ),
    (
        lambda text: text.replace("\nfrom hashlib", "\nreceipt = {}\nfrom hashlib"),
        "This gives “commitment” twice. Paste one receipt at a time.",
    ),
    (lambda text: text[: text.index('"seed"')], "The receipt stops in the middle of its data."),
    (lambda text: text.replace('"seeds": [', '"seeds": [1,'), "The receipt’s “seeds” is damaged."),
    (
        lambda text: text.replace('"pack":', '"deck":'),
        "This has no “pack”. Paste all that Copy the receipt gave you.",
    ),
]
"""Python fails on these too, since it reads the same data."""
SEEN_ONLY_BY_THE_PAGE = [
    (
        lambda text: re.sub(r'("dealt": \[\s*")', r"\1Zz ", text),
        "Hand 1: the shuffle does not deal those hands.",
    ),
    (lambda text: re.sub('"master": ".*"', '"master": null', text), "open"),
    (lambda text: text * 2, "This gives “commitment” twice. Paste one receipt at a time."),
]
AWKWARD_SEED = 'a, # ] master = ("b\\' + "''') ’’’ “>\u2028receipt =\n"


def python_accepts(receipt):
    done = subprocess.run([sys.executable, "-S"], input=receipt.encode(), capture_output=True)
    return done.returncode == 0 and b"Hand 1 checks out" in done.stdout


def check_changes(page, receipt, forgeries):
    for change, words in [*((change, "pass") for change in HARMLESS), *forgeries]:
        assert page.evaluate(CHECK, change(receipt)) == words


def test_a_receipt_of_any_game_is_checked_and_every_forgery_is_named(visit, site):
    page, program, receipts = visit(f"{site.url}/sign-in"), Program(site), []
    for game, bot in [("eights", "easy"), ("holdem", "easy"), ("last-card", "greedy")]:
        room = program.open_room(3, game, bots=[bot, bot])
        with program.socket(room) as socket:
            socket.seed = AWKWARD_SEED if game == "eights" else socket.seed
            socket.sit()
            # In the second hand the deal starts from another seat.
            last = 2 if game == "holdem" else 1
            socket.play(until=lambda state, last=last: state["view"].get("number") == last)
            socket.send("resign")
            socket.until_status("finished")
        page.goto(f"{site.url}/t/{room}#check")
        expect(page.locator("#receipt-text")).to_contain_text(f'"number": {last},')
        receipts.append(page.text_content("#receipt-text"))

    page.goto(f"{site.url}/fairness")
    for receipt in receipts:
        assert page.evaluate(CHECK, receipt) == "pass"
        assert python_accepts(receipt)
    assert faults(page) == []
    check_changes(page, receipt, FORGED_DATA + SEEN_ONLY_BY_THE_PAGE)
    assert [words for change, words in FORGED_DATA if python_accepts(change(receipt))] == []


def test_the_first_releases_receipt_is_checked_and_every_forgery_is_named(visit, site):
    receipt = (ROOT / "tests/promises/a563ee8/receipt.txt").read_text()
    check_changes(visit(f"{site.url}/fairness"), receipt, FORGED_ASSIGNMENTS)
