"""Work on the event loop that outlives the request or message that started it."""

import asyncio
import contextvars
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from django.db import Error as DatabaseError

from common.bus import LAYER_ERRORS

logger = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 1
SENDS_AT_ONCE = 50
"""Whoever sends to a crowd lets the event loop serve others after this many."""
_tasks: set[asyncio.Task[None]] = set()


def spawn(work: Awaitable[None]) -> asyncio.Task[None]:
    # In a context of its own, or it would borrow a request's database thread after that has gone.
    task = asyncio.create_task(_logged(work), context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


async def forever(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await _logged(work())
        await asyncio.sleep(RETRY_SECONDS)


class Batcher(Generic[T]):
    """Runs `work` on whatever was added during its last run, so that a burst costs few runs.

    A batch that fails is dropped. So are the oldest items, when more than `most_waiting` wait.
    """

    def __init__(
        self, work: Callable[[list[T]], Awaitable[None]], most_waiting: int | None = None
    ) -> None:
        self._work = work
        self._waiting: deque[T] = deque(maxlen=most_waiting)
        self._task: asyncio.Task[None] | None = None

    def add(self, item: T) -> None:
        self._waiting.append(item)
        if self._task is None or self._task.done():
            self._task = spawn(self._drain())

    async def _drain(self) -> None:
        while self._waiting:
            batch = list(self._waiting)
            self._waiting.clear()
            await _logged(self._work(batch))


async def _logged(work: Awaitable[None]) -> None:
    try:
        await work
    except (DatabaseError, *LAYER_ERRORS) as error:
        logger.warning("Background work failed: %s", error)
    except Exception:
        logger.exception("Background work failed.")
