"""The client in docs/writing-a-bot.md, against a copy of itself."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.support.programs import Program
from tests.support.sites import ROOT, embedded_site

# One copy never calls with its play, which opens a race between `last` and `catch` in every hand.
# The other never plays a card, so that a few hands reach the target.
# The server holds a catch back for a second, so the caller waits that out before it ends the match.
LATE_CALLER = (
    '[time.sleep(0.3) or m for m in state["legal"] if m == "last"]'
    ' or time.sleep(2 * (len(state["view"]["hand"]) == 1)) or state["legal"]'
)
HOARDER = '[m for m in state["legal"][::-1] if not m.startswith("play")] or state["legal"]'


def test_it_survives_lost_races_in_rated_last_card(tmp_path):
    guide = (ROOT / "docs/writing-a-bot.md").read_text()
    code = re.search(r"`bot.py`:\n\n```python\n(.*?)```", guide, re.S)[1]

    def run(moves):
        changed = code.replace('random.choice(plays or state["legal"])', f"({moves})[0]")
        assert changed != code
        command = [sys.executable, "-c", changed, site.url, "last-card", "anybody"]
        return subprocess.run(
            command, env={"NO_PROXY": "*"}, capture_output=True, text=True, timeout=600
        )

    with embedded_site(tmp_path) as site, ThreadPoolExecutor(2) as threads:
        runs = list(threads.map(run, [LATE_CALLER, HOARDER]))
        refusals = "".join(run.stderr for run in runs)
        assert [run.returncode for run in runs] == [0, 0], refusals
        # The pause makes it `illegal`, unless a busy machine lets the next move come first.
        assert re.search("illegal: |stale: ", refusals)
        summary = Program(site).verdict(re.search(r"/t/(\w+)/", runs[0].stdout)[1])
    assert (summary["verdict"], summary["rated"], summary["ending"]) == ("valid", True, "target")
