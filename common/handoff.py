"""Sends a task to the workers by name.

The database always records the work too, and it is asked for again later, so a failure to send
only delays it.
"""

import logging
from concurrent.futures import ThreadPoolExecutor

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

# Sending blocks while the broker is down, and no table or page may wait for that.
_sender = ThreadPoolExecutor(1, thread_name_prefix="handoff")


def send_task(name: str, key: object, queue: str) -> None:
    _sender.submit(_send, name, key, queue)


def _send(name: str, key: object, queue: str) -> None:
    try:
        current_app.send_task(name, [key], queue=queue, retry=False)
    except OperationalError as error:
        logger.warning("%s of %s will be asked for again: %s", name, key, error)
