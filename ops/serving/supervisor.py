"""Keeps the parts of `serve --full` running."""

import logging
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress

import psutil

from ops.services import ServiceError

logger = logging.getLogger(__name__)

MOST_RESTARTS, WITHIN_SECONDS = 5, 60
"""A part that needs more has a fault that restarting will not mend."""
PAUSE_SECONDS = 1


class Supervised:
    """`launch` must start one child of this process, in a session of its own, and stop it after."""

    def __init__(self, name: str, launch: Callable[[], AbstractContextManager[object]]) -> None:
        self.name = name
        self._launch = launch
        self._stack = ExitStack()
        self._process: psutil.Process | None = None
        self._restarts: deque[float] = deque(maxlen=MOST_RESTARTS)

    def start(self) -> object:
        others = set(psutil.Process().children())
        launched = self._stack.enter_context(self._launch())
        (self._process,) = set(psutil.Process().children()) - others
        return launched

    def stop(self) -> None:
        self._process = None
        self._stack.close()

    def restart_if_dead(self) -> None:
        if self._process:
            if self._process.status() != psutil.STATUS_ZOMBIE:
                return
            # A killed worker leaves its pool behind. The id is still ours, until `stop` reaps it.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self.stop()
        now = time.monotonic()
        if len(self._restarts) == MOST_RESTARTS and now - self._restarts[0] < WITHIN_SECONDS:
            raise ServiceError(f"{self.name} keeps stopping, so the whole site was stopped.")
        self._restarts.append(now)
        logger.warning("%s has stopped, and is being started again.", self.name)
        try:
            self.start()
        except ServiceError as error:
            logger.warning("%s", str(error))


def supervise(parts: Sequence[Supervised]) -> None:
    """Until it is interrupted, or raises ServiceError for a part that will not stay up."""
    while True:
        time.sleep(PAUSE_SECONDS)
        for part in parts:
            part.restart_if_dead()
