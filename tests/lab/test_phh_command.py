"""`manage.py phh`, as a program would run it."""

import json
import subprocess
import sys
from pathlib import Path

from tests.engine.holdem_tables import HOLDEM
from tests.engine.playing import random_playthrough
from tests.lab.test_phh_import import STACKS, TEXT

MANAGE = Path(__file__).resolve().parents[2] / "manage.py"


def phh(folder, *arguments, stdin=""):
    command = [sys.executable, MANAGE, "phh", *arguments]
    return subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True)


def test_a_bad_hand_or_file_is_named_and_the_rest_still_run(tmp_path):
    hands = [
        TEXT.replace("'NT'", "'PO'"),
        TEXT.replace("cbr 300", "cbr 11"),
        TEXT.replace("[100, 200, 300]", "[100.01, 200, inf]"),
        TEXT,
    ]
    text = "".join(f"[{9 - index}]\n{hand}" for index, hand in enumerate(hands))
    (tmp_path / "a.phhs").write_text(text, encoding="utf-8")
    done = phh(tmp_path, "gone.phh", "a.phhs", "--json")
    gone, omaha, illegal, cents, sound = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert gone["error"].startswith("gone.phh: The file cannot be read")
    assert omaha["error"].startswith("a.phhs, hand 1: The variant is 'PO'")
    assert illegal["error"].startswith("a.phhs, hand 2: Action 4, 'p3 cbr 11'")
    assert cents["stacks"] == [300.03, 199.98, None]
    assert cents["net"] == [200.02, -0.02, -200]
    assert sound == {
        "file": "a.phhs",
        "hand": 4,
        "stacks": STACKS,
        "net": [200, 0, -200],
        "notes": [],
    }


def test_an_exported_record_replays(tmp_path):
    record = random_playthrough(HOLDEM, 1).record(hands=1)
    exported = phh(tmp_path, "--export", "-", stdin=json.dumps(record))
    done = phh(tmp_path, "-", stdin=exported.stdout)
    assert (exported.returncode, done.returncode) == (0, 0)
    assert done.stdout.startswith("-, hand 1: ")


def test_an_unfinished_hand_is_marked_and_is_no_failure(tmp_path):
    done = phh(tmp_path, "-", "--json", stdin=TEXT.replace("'d db Jh',", ""))
    line = json.loads(done.stdout)
    assert (done.returncode, line["unfinished"], line["stacks"]) == (0, True, [0, 0, 100])
