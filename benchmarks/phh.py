"""Replay speed against pokerkit, on the same hands: python -m benchmarks.phh FILE…"""

import argparse
import time
import warnings
from collections import deque
from collections.abc import Callable
from pathlib import Path

from pokerkit import HandHistory

import engine
from lab.phh.files import read_hands
from lab.phh.playback import finishing_stacks

SHARED = Path(__file__).resolve().parents[2] / "shared" / "phh"
DEFAULT_FILES = [SHARED / name for name in ("pluribus.phhs", "wsop.phhs", "generated.phhs")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=DEFAULT_FILES, help=".phhs files")
    parser.add_argument("--rounds", type=int, default=5, help="the quickest one counts")
    options = parser.parse_args()
    if missing := [str(path) for path in options.files if not path.is_file()]:
        parser.error(f"there is no {', '.join(missing)}")
    warnings.simplefilter("ignore")
    files = [path.read_bytes() for path in options.files]

    def read_ours() -> list[object]:
        return [fields for data in files for fields in read_hands(data)]

    def read_theirs() -> list[HandHistory]:
        return [history for data in files for history in HandHistory.loads_all(data.decode())]

    ours, theirs = read_ours(), read_theirs()
    races = {
        "replay": (lambda: _replay_ours(ours), lambda: _replay_theirs(theirs)),
        "read and replay": (
            lambda: _replay_ours(read_ours()),
            lambda: _replay_theirs(read_theirs()),
        ),
    }
    print(f"{len(ours)} hands, {'compiled' if engine.COMPILED else 'plain'} engine")
    for name, (run_ours, run_theirs) in races.items():
        rounds = [(_cpu_seconds(run_ours), _cpu_seconds(run_theirs)) for _ in range(options.rounds)]
        our_time, their_time = map(min, zip(*rounds, strict=True))
        ratio = their_time / our_time
        print(
            f"{name}: {len(ours) / our_time:,.0f} hands a second, pokerkit "
            f"{len(theirs) / their_time:,.0f}: {ratio:.1f} times as fast"
        )


def _replay_ours(hands: list[object]) -> None:
    for fields in hands:
        finishing_stacks(fields)


def _replay_theirs(histories: list[HandHistory]) -> None:
    for history in histories:
        deque(history, maxlen=1)


def _cpu_seconds(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    main()
