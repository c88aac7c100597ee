"""Frames a second while a table moves, from a Chromium trace with the CPU slowed.

    python -m benchmarks.frames [--cpu-slowdown 4] [--runs 3] [--game NAME] [--traces DIR]

It starts a site of its own, and needs the development tools and Chromium.
"""

import argparse
import json
import statistics
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser

from benchmarks.browsing import browser_and_site
from benchmarks.scenes import Stage, all_in_hand, shedding_hand
from engine.shapes import Json

PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "is_mobile": True}
CATEGORIES = [
    "devtools.timeline",
    "disabled-by-default-devtools.timeline",
    "disabled-by-default-devtools.timeline.frame",
]
SCREEN_RATE = 60
MOVE_MS = 900
"""A bot's usual pause."""


class Scene(NamedTuple):
    rules: Json
    seats: int
    states: list[Json]
    ending_ms: int
    """Long enough for the hand's ending and its count."""


def scenes() -> dict[str, Scene]:
    lively = {"jump-in": True, "stack-draw-2": True}
    moments = ["jump-in", "catch", "last", "wild", "takes 4"]
    return {
        "eights": Scene({}, 4, shedding_hand("eights", {}, 4, ["play 8", "draw"], 12), 4500),
        "last-card": Scene(lively, 4, shedding_hand("last-card", lively, 4, moments, 18), 4500),
        "holdem": Scene({}, 6, all_in_hand(6), 9500),
    }


class Smoothness(NamedTuple):
    rate: float
    """Frames a second, over the time in which something moved."""
    wanted: float
    dropped: float
    frame_cpu: float
    """The page's CPU milliseconds for each wanted frame, of the 16.7 that there are."""
    longest_task: float
    """In CPU milliseconds."""


def smoothness(events: list[Json]) -> Smoothness:
    """Counts frames as Chromium does: one is dropped if it lacks an animation's next step."""
    threads = Counter((e["pid"], e["tid"]) for e in events if e["name"] == "UpdateLayoutTree")
    [(main, _)] = threads.most_common(1)
    is_dropped: dict[int, bool] = {}
    for event in events:
        if (event["name"], event["ph"], event["pid"]) != ("PipelineReporter", "b", main[0]):
            continue
        frame = event["args"]["frame_reporter"]
        is_missed = frame["state"] != "STATE_PRESENTED_ALL" and frame["affects_smoothness"]
        if is_missed or frame["state"].startswith("STATE_PRESENTED"):
            number = frame["frame_sequence"]
            is_dropped[number] = is_dropped.get(number, False) or is_missed
    tasks = [
        event.get("tdur", 0) / 1000
        for event in events
        if event["name"] == "RunTask" and (event["pid"], event["tid"]) == main
    ]
    wanted, dropped = len(is_dropped), sum(is_dropped.values())
    rate = SCREEN_RATE * (1 - dropped / wanted)
    return Smoothness(rate, wanted, dropped, sum(tasks) / wanted, max(tasks))


def trace(browser: Browser, site: str, game: str, scene: Scene, slowdown: int) -> bytes:
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        stage = Stage(page, site, game, scene.rules, scene.seats)
        page.keyboard.press("Shift")  # A page makes no sound until it has been touched.
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.wait_for_timeout(1000)
        browser.start_tracing(page=page, categories=CATEGORIES)
        for state in scene.states:
            stage.show(state)
            page.wait_for_timeout(MOVE_MS)
        page.wait_for_timeout(scene.ending_ms)
        traced = browser.stop_tracing()
        page.wait_for_selector("#result .count-rows")
        return traced


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu-slowdown", type=int, default=4)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--game", action="append", help="only this game")
    parser.add_argument("--traces", type=Path, help="keep each game's last trace in this folder")
    options = parser.parse_args()
    with browser_and_site() as (browser, site):
        for game, scene in scenes().items():
            if options.game and game not in options.game:
                continue
            runs = []
            for _ in range(options.runs):
                traced = trace(browser, site, game, scene, options.cpu_slowdown)
                runs.append(smoothness(json.loads(traced)["traceEvents"]))
                if options.traces:
                    (options.traces / f"{game}.json").write_bytes(traced)
            middle = Smoothness(*map(statistics.median, zip(*runs, strict=True)))
            print(
                f"{game}: {middle.rate:.1f} frames a second, {middle.dropped:.0f} dropped of "
                f"{middle.wanted:.0f}; {middle.frame_cpu:.1f} ms of CPU a frame; "
                f"longest task {middle.longest_task:.0f} ms"
            )


if __name__ == "__main__":
    main()
