import re

import pytest
from playwright.sync_api import Browser, expect

from tests.support.people import DESKTOP, chromium
from tests.support.sites import embedded_site

expect.set_options(timeout=20_000)  # The machine may be busy with the other tests.
POLICY = re.compile("Content.Security.Policy|Permissions.Policy", re.IGNORECASE)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # A group starts its own site and browser. One group would outlast all the other tests.
    for item in items:
        if "visit" in item.fixturenames:
            half = "browser" if item.path.name < "test_h" else "second browser"
            item.add_marker(pytest.mark.xdist_group(half))


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with embedded_site(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="package", autouse=True)
def policy_violations():
    """Hears every context of every browser. A third-party request is among the violations."""
    heard, new_context = [], Browser.new_context

    def listening_context(browser, **options):
        context = new_context(browser, **options)
        context.on("console", lambda line: POLICY.search(line.text) and heard.append(line.text))
        return context

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Browser, "new_context", listening_context)
        yield heard


@pytest.fixture(autouse=True)
def _no_policy_is_violated(policy_violations):
    yield
    heard = policy_violations.copy()
    policy_violations.clear()
    assert not heard


@pytest.fixture
def visit(browser):
    """Opens a page in its own browser. A script error fails the test."""
    contexts, faults = [], []

    def open_page(url, device=DESKTOP, prepare=lambda page: None):
        context = browser.new_context(**device, reduced_motion="reduce")
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        page = context.new_page()
        prepare(page)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
