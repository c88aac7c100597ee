"""The deal check, against a server that lies."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.steps import resign, tamper_with_states
from tests.engine.test_cases import VECTORS
from tests.support.programs import sha256


def another_card(state):
    view = state["view"]
    if state["seq"] == 0 and view["hand"]:
        view["hand"].append(view["top"])


def another_commitment(state):
    if state["status"] in ("waiting", "seeding"):
        state["commitment"] = sha256("the first thought")


def a_decoy_commitment_called_off_after_the_seed(state):
    if state["status"] in ("waiting", "seeding"):
        state["commitment"] = sha256("decoy")
    elif state["seq"] == 0:
        return state | {"status": "waiting", "view": {"hand": []}, "legal": []}
    return None


def another_seat(state):
    if state["status"] == "finished":
        state["seat"] = 1


def another_master(state):
    state["master"] = state["master"] and sha256("another")


def another_seed(state):
    state["seats"][0]["seed"] = "not mine"


COMPLAINTS = {
    another_card: "you were shown",
    another_commitment: "changed after they were fixed",
    a_decoy_commitment_called_off_after_the_seed: "after it had your seed",
    another_seat: "your seat",
    another_master: "does not match its commitment",
    another_seed: "does not match the hash",
}


def test_a_lying_server_turns_the_check_red(visit, site):
    page = visit(f"{site.url}/sign-in")
    for lie, complaint in COMPLAINTS.items():
        tamper_with_states(page, lie)  # The latest route is the one that is taken.
        token = page.get_attribute("[name=csrf-token]", "content")
        form = {"csrfmiddlewaretoken": token, "game": "eights", "to_target": "on"}
        page.goto(page.request.post(site.url + reverse("play-bots"), form=form).url)
        page.wait_for_selector(".stock.can-act")
        page.keyboard.press("d")
        expect(page.locator(".story.current")).to_contain_text("You drew")
        resign(page)
        expect(page.locator("#standings")).to_be_visible()
        # What the browser saw earlier must still count after a reload.
        page.reload()
        expect(page.locator("#seal"), lie.__name__).to_have_attribute("data-seal", "fail")
        page.locator("#seal").click()
        expect(page.locator("[data-verdict=fail]"), lie.__name__).to_be_visible()
        expect(page.locator(".findings")).to_contain_text(complaint)


def test_the_browsers_hash_and_shuffle_match_the_vectors(visit, site):
    page = visit(f"{site.url}/sign-in")
    texts = ["", "abc", "a" * 1_000_000, "naïve, ♠ 🂡", *("x" * size for size in range(50, 130))]
    script = "async texts => texts.map((await import('/static/js/check/sha256.js')).digest)"
    digests = page.evaluate(script, texts)
    assert digests[2] == "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"
    assert digests == [sha256(text) for text in texts]

    for vector in VECTORS:
        retraced = page.evaluate(
            """async ({game, hand_seed, seeds, hand, seats}) => {
                const {shuffler} = await import("/static/js/check/shuffle.js");
                const module = (await import(`/static/js/games/${game}.js`)).default;
                const table = {seats, number: hand, rules: {}};
                const seen = {history: [], sights: []};
                return module.retrace(shuffler(hand_seed, seeds, hand), table, seen);
            }""",
            vector,
        )
        assert retraced["shuffled"] == vector["shuffled"].split()
        assert retraced["dealt"] == [hand.split() for hand in vector["hands"]]
