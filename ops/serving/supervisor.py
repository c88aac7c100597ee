"""Keeps the parts of `serve --full` running."""

import logging
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress

from ops.services import Managed, ServiceError

logger = logging.getLogger(__name__)

MOST_RESTARTS, WITHIN_SECONDS = 5, 60
"""A part that dies more often stops the whole site, since restarts are not helping."""
PAUSE_SECONDS = 1


class Supervised(Managed):
    """A server that is restarted when it dies. `launch` must give it a session of its own."""

    def __init__(self, name: str, launch: Callable[[], AbstractContextManager[object]]) -> None:
        super().__init__(name, launch)
        self._restarts: deque[float] = deque(maxlen=MOST_RESTARTS)

    def restart_if_dead(self) -> None:
        if self._process:
            if not self.has_exited():
                return
            # A killed worker leaves its children running. Nothing can reuse its id before `stop`.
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
