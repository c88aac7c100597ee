"""The worked examples in docstrings are true."""

import re
import subprocess
import sys
import tomllib

from tests.support.sites import ROOT, site_env

RUN = """
import doctest, importlib, sys, django
django.setup()
results = [doctest.testmod(importlib.import_module(name)) for name in sys.argv[1:]]
sys.exit(any(failed or not attempted for failed, attempted in results))
"""


def test_every_example_gives_what_it_shows(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["importlinter"]["root_packages"]
    modules = [
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for package in packages
        for path in (ROOT / package).rglob("*.py")
        if re.search(r"^\s*>>> ", path.read_text(), re.MULTILINE)
    ]
    assert "table.draft" in modules
    # The compiler drops docstrings.
    env = site_env(tmp_path, FAIRHAND_COMPILE="off", DJANGO_SETTINGS_MODULE="config.settings")
    command = [sys.executable, "-c", RUN, *modules]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
