"""Replays and hand histories at one size and at ten times it: python -m benchmarks.large_files

Each job runs in a process of its own, under a cap on memory. It needs no database, and Linux.
"""

import json
import logging
import os
import resource
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import django
from django.core.management import call_command
from django.test import Client

from engine.record import read_record
from lab.phh.export import export_record
from lab.review import Reviewer
from tests.support.long_records import folds, raising_war

MEMORY_CAP = 512 * 1024 * 1024
Job = Callable[[], int]
"""Does the work, and returns the size of its answer in bytes."""


def viewed(text: str, query: str = "") -> tuple[int, Job]:
    client = Client(headers={"Host": "localhost"})
    client.post("/api/v1/replays")  # The first request imports the site, which is not the job.

    def job() -> int:
        answer = client.post(f"/api/v1/replays?{query}", text, "text/plain")
        if answer.status_code not in (200, 413):
            raise RuntimeError(answer.content)
        return len(answer.content)

    return len(text), job


def long_hand(query: str, moves: int) -> tuple[int, Job]:
    return viewed(json.dumps(raising_war(moves)), query.format(last=moves))


def exported(moves: int) -> tuple[int, Job]:
    record = raising_war(moves)
    return len(json.dumps(record)), lambda: len(export_record(record))


def reviewed(moves: int) -> tuple[int, Job]:
    record = raising_war(moves)
    return len(json.dumps(record)), lambda: len(json.dumps(Reviewer(read_record(record)).review()))


def command(hands: int) -> tuple[int, Job]:
    folder, hundred = tempfile.TemporaryDirectory(), export_record(folds(100))
    given, printed = Path(folder.name, "hands.phhs"), Path(folder.name, "lines")
    with given.open("w") as file:
        file.writelines([hundred] * (hands // 100))

    def job() -> int:
        with folder, printed.open("w") as output:
            call_command("phh", str(given), "--json", stdout=output)
            return output.tell()

    return given.stat().st_size, job


CASES: dict[str, tuple[int, Callable[[int], tuple[int, Job]]]] = {
    "one hand of N moves: described": (6000, partial(long_hand, "")),
    "its last page of frames": (6000, partial(long_hand, "hand=1&move={last}")),
    "all its frames (refused)": (6000, partial(long_hand, "hand=1")),
    "as PHH": (6000, exported),
    "its review": (6000, reviewed),
    "a record of N hands: described": (500, lambda hands: viewed(json.dumps(folds(hands)))),
    "N PHH hands: cut up": (600, lambda hands: viewed(export_record(folds(hands)), "split=1")),
    "N PHH hands: manage.py phh": (10_000, command),
}


def measure(name: str, size: int) -> str:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    given, job = CASES[name][1](size)
    before, started = _peak_megabytes(), time.process_time()
    answer = job()
    seconds, grown = time.process_time() - started, _peak_megabytes() - before
    sizes = " | ".join(f"{number:,.0f}" for number in (size, given / 1e3, answer / 1e3))
    return f"| {name} | {sizes} | {seconds:.2f} | {grown:.0f} |"


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    logging.disable(logging.WARNING)
    print(
        "| Job | N | KB in | KB out | CPU seconds | MB of memory added |\n|---|---|---|---|---|---|"
    )
    for name, (size, _) in CASES.items():
        for times in (1, 10):
            with ProcessPoolExecutor(1) as process:
                print(process.submit(measure, name, size * times).result(), flush=True)


if __name__ == "__main__":
    main()
