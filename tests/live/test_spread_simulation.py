"""`simulate --workers` and `study --workers`, on real Celery workers."""

import json
import subprocess
from contextlib import ExitStack

import psutil
import pytest
from redis import Redis

from engine.errors import MalformedError
from lab import orders
from lab.experiment import Experiment
from ops import services
from tests.support.sites import CELERY, MANAGE, ROOT, eventually, new_database, site_env

SIMULATE = "simulate last-card --bots saver,spender --hands 600 --compare no-mercy --json --seed 7"


def printed(command, env, *flags):
    done = subprocess.run(
        [*MANAGE, *command.split(), *flags], env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout) | {"cpu_seconds": None}


def test_two_workers_give_the_same_result_though_one_is_killed_holding_batches(tmp_path):
    with ExitStack() as stack:
        url = stack.enter_context(services.redis_server(tmp_path))
        env = site_env(tmp_path, DATABASE_URL=new_database(), REDIS_URL=url)
        redis = stack.enter_context(Redis.from_url(url))

        def start_worker(name):
            worker = [*CELERY, "worker", "-Q", "lab", "--concurrency", "1", "-n", name]
            return stack.enter_context(services.running(worker, env=env, cwd=ROOT))

        # The doomed worker's process for tasks is frozen, so it keeps whatever it takes.
        doomed = psutil.Process(start_worker("doomed").pid)
        eventually(lambda: "brpop" in str(redis.client_list()), seconds=120)
        children = doomed.children()
        for child in children:
            child.suspend()
        command = [*MANAGE, *SIMULATE.split(), "--workers", "--jobs", "4"]
        spread = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        stack.callback(spread.kill)
        eventually(lambda: redis.hlen("unacked") > 0, seconds=120)
        for each in (doomed, *children):
            each.kill()
        start_worker("survivor")
        out, told = spread.communicate(timeout=300)

        assert b"so asking again" in told
        assert json.loads(out) | {"cpu_seconds": None} == printed(SIMULATE, env, "--jobs", "1")
        study = "study seat-advantage --hands 12 --matches 2 --json"
        assert printed(study, env, "--workers") == printed(study, env, "--jobs", "1")


def test_a_worker_refuses_other_code_and_runs_no_file(tmp_path):
    order = orders.order_for(Experiment("eights", ["easy", "easy"], 2), range(1))
    with pytest.raises(MalformedError, match="another version"):
        orders.fill(order | {"code": "older"})
    (tmp_path / "bot.py").write_text(
        f"open({str(tmp_path / 'ran')!r}, 'w')\ndef bot(v, legal): ..."
    )
    order["experiment"]["bots"] = [f"{tmp_path / 'bot.py'}:bot", "easy"]
    with pytest.raises(MalformedError, match="only the site's own bots"):
        orders.fill(order)
    assert not (tmp_path / "ran").exists()
