"""Questions that are put to a release when its sample is made, and to today's code in the tests."""

import json
import subprocess
import sys

from tests.promises.releases import HERE
from tests.support.sites import ROOT, site_env

RATINGS = """
import json
from django.core.management import call_command
from ratings.models import Placing, Rating

def ratings():
    fields = "user", "game", "mu", "sigma", "matches", "wins"
    changes = Placing.objects.order_by("entry", "user").values_list("user", "place", "change")
    return [list(Rating.objects.order_by("user", "game").values_list(*fields)), list(changes)]

stored = ratings()
call_command("rebuild_ratings")
print(json.dumps({"stored": stored, "rebuilt": ratings()}))
"""
COMMANDS = [
    "replay match.json --json",
    "replay match.json --bots --json",
    "phh match.phhs --json",
    "simulate eights --bots medium,easy --matches 40 --seed 1 --jobs 1 --json",
    "simulate last-card --bots saver,spender --hands 90 --compare no-mercy"
    " --seed 1 --jobs 1 --json",
    "simulate holdem --bots medium,easy --hands 90 --rule stack=500 --seed 1 --jobs 1 --json",
    "simulate eights --bots bots.py:hoarder,medium --hands 60 --seed 1 --jobs 1 --json",
    "campfire --players 3 --hands 2 --dealing blind --seed 1 --json",
]
OF_THE_MACHINE = {"cpu_seconds", "compiled"}


def manage(root, env, *command, cwd=None, given=""):
    line = [sys.executable, root / "manage.py", *command]
    done = subprocess.run(line, cwd=cwd or root, env=env, input=given.encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def ask_python(root, env, code, given=""):
    return json.loads(
        manage(root, env, "shell", "--no-imports", "-c", code, given=given).splitlines()[-1]
    )


def ratings(env, root=ROOT):
    return ask_python(root, env, RATINGS)


def surface(data, root=ROOT, given=""):
    env = site_env(data, FAIRHAND_COMPILE="off")  # Compiled functions hide their parameters.
    return ask_python(root, env, (HERE / "surface.py").read_text(), given)


def printed_by(command, programs, data, root=ROOT):
    env = site_env(data, PYTHONDONTWRITEBYTECODE="1")
    lines = manage(root, env, *command.split(), cwd=programs).splitlines()
    steady = lambda fields: {k: v for k, v in fields.items() if k not in OF_THE_MACHINE}  # noqa: E731
    return [json.loads(line, object_hook=steady) for line in lines]
