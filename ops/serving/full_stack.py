"""`serve --full`: Postgres, Redis, two daphne processes behind one door, and Celery."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from common.handoff import EXPERT_QUEUE, LAB_QUEUE, QUEUES
from common.processes import LOW_PRIORITY
from ops import services
from ops.services import CELERY, FAIRHAND
from ops.serving.front_door import FrontDoor
from ops.serving.supervisor import Supervised, supervise
from ops.serving.tuning import allow_many_sockets

WEB_PROCESSES = 2
SERVERS: list[tuple[str, str, Callable[[Path, int], AbstractContextManager[str]]]] = [
    ("Postgres", "DATABASE_URL", partial(services.postgres, by_socket=sys.platform == "linux")),
    ("Redis", "REDIS_URL", services.redis_server),
]
"""Each one's name, the variable that holds its URL, and how to start it."""


def run_full_stack(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Runs until it is interrupted, and restarts any part that dies. Servers named in the
    environment are used as they are."""
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    with ExitStack() as stack:
        env, servers = os.environ | {"FAIRHAND_HOST": settings.LISTEN_HOST}, []
        for name, variable, launch in SERVERS:
            if not getattr(settings, variable):
                # It keeps its port, so that the rest find it again after a restart.
                port = services.free_port()
                servers.append(Supervised(name, partial(launch, settings.DATA_DIR / "full", port)))
                stack.callback(servers[-1].stop)
                env[variable] = str(servers[-1].start())
        home = settings.ASSETS_DIR
        if subprocess.run([*FAIRHAND, "prepare"], env=env, cwd=home).returncode:
            raise services.ServiceError("The database could not be prepared.")

        # Not in the data folder, since the path of a Unix socket has room for only 100 characters.
        door = str(Path(stack.enter_context(TemporaryDirectory(prefix="fairhand-"))) / "door")
        inside = stack.enter_context(socket.create_server(door, family=socket.AF_UNIX))
        allow_many_sockets()
        FrontDoor(listener, inside).open()
        run = partial(services.running, env=env, cwd=home)
        parts = [Supervised(name, partial(run, command)) for name, command in _commands(door)]
        stack.callback(_stop_together, parts)
        for part in parts:
            part.start()
        on_ready()
        supervise(servers + parts)


def _commands(door: str) -> list[tuple[str, list[str]]]:
    web = [*FAIRHAND, "serve", "--no-worker", "--door", door]
    commands = [("A web process", web)] * WEB_PROCESSES + [("Celery's clock", [*CELERY, "beat"])]
    for queue in QUEUES:
        nice = ["nice", "-n", str(LOW_PRIORITY)] if queue in (EXPERT_QUEUE, LAB_QUEUE) else []
        options = [*services.ONE_QUIET_WORKER, "--queues", queue, "--hostname", queue]
        commands.append((f"The worker for `{queue}`", [*nice, *CELERY, "worker", *options]))
    return commands


def _stop_together(parts: list[Supervised]) -> None:
    with ThreadPoolExecutor(len(parts)) as threads:
        list(threads.map(Supervised.stop, parts))
