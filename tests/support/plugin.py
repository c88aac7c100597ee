"""Starts a throw-away Postgres before Django reads its settings. xdist's workers share it."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from ops import services
from ops.services import remove_cluster
from ops.serving.tuning import collect_garbage_seldom


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    collect_garbage_seldom()
    if "PYTEST_XDIST_WORKER" in os.environ:
        return
    stack = ExitStack()
    early_config.add_cleanup(stack.close)
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fairhand-tests-")))
    for name in [name for name in os.environ if name.startswith(("FAIRHAND_", "REDIS_URL"))]:
        del os.environ[name]
    os.environ["FAIRHAND_DATA"] = str(folder)
    stack.callback(remove_cluster, folder)
    os.environ["DATABASE_URL"] = stack.enter_context(services.postgres(folder))
