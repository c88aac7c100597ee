"""Sends a task to the workers by name.

The database always records the work too, and it is asked for again later, so a failure to send
only delays it.
"""

import logging
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Lock, Timer

from celery import current_app
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

# Each queue has a worker of its own, so nothing waits behind work of another kind.
QUICK_QUEUE = "celery"
"""The verdicts that can move a rating, and the sweeps. Nothing on it may take long."""
RUN_QUEUE = "runs"
"""The verdicts of runs, which can be thousands of hands, and the followers of games.facts."""
EXPERT_QUEUE = "experts"
"""Verdicts and unattended tables with a bot that searches."""
LAB_QUEUE = "lab"
"""Reviews, comparisons, and anything else that is long and can wait."""
QUEUES = (QUICK_QUEUE, RUN_QUEUE, EXPERT_QUEUE, LAB_QUEUE)

SENT_SINGLY, GATHER_SECONDS, LARGEST_GROUP = 5, 1, 20

# Sending blocks while the broker is down, and no table or page may wait for that.
_sender = ThreadPoolExecutor(1, thread_name_prefix="handoff")


def send_task(name: str, key: object, queue: str) -> None:
    _sender.submit(_send, name, [key], queue)


class GroupSender:
    """Sends a task that takes any number of keys, in groups when there is a steady stream of them.

    Sending and taking a task costs a third as much as a verdict. So after a burst of `SENT_SINGLY`,
    and for as long as keys come quicker than one in `GATHER_SECONDS`, they wait to share a task.
    """

    def __init__(self, name: str, queue: str) -> None:
        self.name, self.queue = name, queue
        self._waiting: list[str] = []
        self._allowance: float = SENT_SINGLY
        self._allowed_at = 0.0
        self._lock = Lock()

    def send(self, key: str) -> None:
        with self._lock:
            self._waiting.append(key)
            if len(self._waiting) > 1:
                return
            now = time.monotonic()
            earned = (now - self._allowed_at) / GATHER_SECONDS
            self._allowance, self._allowed_at = min(SENT_SINGLY, self._allowance + earned) - 1, now
            is_busy = self._allowance < 0
        if is_busy:
            timer = Timer(GATHER_SECONDS, self._send_waiting)
            timer.daemon = True
            timer.start()
        else:
            self._send_waiting()

    def _send_waiting(self) -> None:
        with self._lock:
            keys, self._waiting = self._waiting, []
        for first in range(0, len(keys), LARGEST_GROUP):
            _sender.submit(_send, self.name, keys[first : first + LARGEST_GROUP], self.queue)


def _send(name: str, keys: Sequence[object], queue: str) -> None:
    try:
        current_app.send_task(name, list(keys), queue=queue, retry=False)
    except OperationalError as error:
        logger.warning("%s of %s will be asked for again: %s", name, keys, error)
