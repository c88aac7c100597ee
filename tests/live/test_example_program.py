"""The program in docs/writing-a-bot.md, against a copy of itself."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.support.programs import Program
from tests.support.sites import ROOT, embedded_site


def test_it_survives_lost_races_in_rated_last_card(tmp_path):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/writing-a-bot.md").read_text(), re.S)[1]
    # Never calling with the play opens a race between `last` and `catch` in every hand.
    careless = code.replace('not in ("draw", "fold")', '!= "draw" and not move.endswith(" last")')
    assert careless != code
    with embedded_site(tmp_path) as site, ThreadPoolExecutor(2) as threads:
        command = [sys.executable, "-c", careless, site.url, "last-card", "anybody"]
        options = {"env": {"NO_PROXY": "*"}, "capture_output": True, "text": True, "timeout": 600}
        runs = list(threads.map(lambda _: subprocess.run(command, **options), range(2)))
        refusals = "".join(run.stderr for run in runs)
        assert [run.returncode for run in runs] == [0, 0], refusals
        assert "illegal: " in refusals
        summary = Program(site).verdict(re.search(r"/t/(\w+)/", runs[0].stdout)[1])
    assert (summary["verdict"], summary["rated"], summary["ending"]) == ("valid", True, "target")
