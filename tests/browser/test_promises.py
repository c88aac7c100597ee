"""The promises of tests/promises that need a browser."""

from tests.browser.test_receipts import CHECK
from tests.promises.releases import RELEASES


def test_the_receipt_of_every_release_passes(visit, site):
    page = visit(f"{site.url}/fairness")
    receipts = [(release.folder / "receipt.txt").read_text() for release in RELEASES]
    assert {page.evaluate(CHECK, receipt) for receipt in receipts} == {"pass"}
