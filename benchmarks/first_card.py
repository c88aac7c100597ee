"""What a first visit costs on a phone: bytes, and seconds to the first card.

    python -m benchmarks.first_card [--runs 5] [--cpu-slowdown 4]

It starts a site of its own, and needs the development tools and Chromium.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks.browsing import browser_and_site
from engine.catalog import GAMES

PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 680}, "is_mobile": True}
# 150 ms for each request, 1.6 Mbit/s down and 750 kbit/s up.
LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
OWN_CARD = ".hand .card, .hole-cards .card"
# The page reports each first frame itself. Polling for it would add delay, and work for its CPU.
REPORT_FRAMES = f"""
    const awaited = {{button: ".way", card: "{OWN_CARD}"}};
    for (const [name, selector] of Object.entries(awaited)) {{
        new MutationObserver((_, observer) => {{
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => console.log(name)));
        }}).observe(document, {{childList: true, subtree: true}});
    }}
"""


class Phone:
    """A browser with an empty cache, which counts what it receives."""

    def __init__(self, browser: Browser, site: str, cpu_slowdown: int = 0) -> None:
        """With any `cpu_slowdown`, the link is slow too."""
        self.page: Page = browser.new_context(**PHONE).new_page()
        self.page.set_default_timeout(120_000)
        self.received = 0
        self.third_party_urls: list[str] = []
        self.site = site
        tools = self.page.context.new_cdp_session(self.page)
        tools.on("Network.loadingFinished", self._count_response)
        tools.on("Network.webSocketFrameReceived", self._count_frame)
        tools.on("Network.requestWillBeSent", self._note_request)
        tools.send("Network.enable")
        if cpu_slowdown:
            tools.send("Network.emulateNetworkConditions", LINK)
            tools.send("Emulation.setCPUThrottlingRate", {"rate": cpu_slowdown})

    def _count_response(self, event: dict[str, Any]) -> None:
        self.received += event["encodedDataLength"]

    def _count_frame(self, event: dict[str, Any]) -> None:
        self.received += len(event["response"]["payloadData"].encode())

    def _note_request(self, event: dict[str, Any]) -> None:
        if not event["request"]["url"].startswith((f"{self.site}/", "data:")):
            self.third_party_urls.append(event["request"]["url"])

    def weigh(self, url: str, shown: str) -> int:
        self.page.goto(url)
        self.page.wait_for_selector(shown)
        self.page.wait_for_load_state("networkidle")
        self.page.context.close()
        if self.third_party_urls:
            sys.exit(f"Third-party requests: {self.third_party_urls}")
        return self.received


class Visit(NamedTuple):
    to_button: float
    to_card: float
    """From the click."""


def first_visit(phone: Phone, game: str, reading: float) -> Visit:
    page = phone.page
    page.add_init_script(REPORT_FRAMES)
    start = time.monotonic()
    with page.expect_console_message(lambda line: line.text == "button"):
        page.goto(f"{phone.site}/?game={game}", wait_until="commit")
    shown = time.monotonic()
    page.wait_for_timeout(reading * 1000)
    clicked = time.monotonic()
    with page.expect_console_message(lambda line: line.text == "card"):
        page.evaluate("document.querySelector('.way').click()")
    return Visit(shown - start, time.monotonic() - clicked)


def weights(browser: Browser, site: str, game: str) -> tuple[int, int]:
    """The front page, and a dealt table, each with nothing cached."""
    front = Phone(browser, site).weigh(f"{site}/?game={game}", ".hero .card")
    seated, cold = (Phone(browser, site) for _ in range(2))
    first_visit(seated, game, reading=0)
    cold.page.context.add_cookies(seated.page.context.cookies())  # type: ignore[arg-type]
    table = cold.weigh(seated.page.url, OWN_CARD)
    seated.page.context.close()
    return front, table


def medians(new_phone: Callable[[], Phone], game: str, reading: float, runs: int) -> Visit:
    visits = []
    for _ in range(runs):
        phone = new_phone()
        visits.append(first_visit(phone, game, reading))
        phone.page.context.close()
    return Visit(*map(statistics.median, zip(*visits, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--cpu-slowdown", type=int, default=4)
    options = parser.parse_args()
    with browser_and_site() as (browser, site):
        new_phone = partial(Phone, browser, site, options.cpu_slowdown)
        for game in GAMES:
            front, table = weights(browser, site, game)
            hasty, reader = (medians(new_phone, game, reading, options.runs) for reading in (0, 3))
            print(
                f"{game}: front page {front / 1000:.0f} KB, table {table / 1000:.0f} KB; "
                f"button at {hasty.to_button:.1f} s; clicked at once, first card at "
                f"{sum(hasty):.1f} s; clicked after 3 s, {reader.to_card:.1f} s from the click"
            )


if __name__ == "__main__":
    main()
