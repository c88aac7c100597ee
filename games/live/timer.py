"""A room's timer."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable

from common.background import RETRY_SECONDS, spawn


class Timer:
    """It is only ever brought forward. Most moves put a deadline back, and so cost it nothing.

    The work must therefore expect to be early, and set the timer again.
    """

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work = work
        self._at = math.inf
        self._handle: asyncio.TimerHandle | None = None

    def fire_by(self, at: float | None) -> None:
        if at is not None and at < self._at:
            self._set(at)
            self._handle = asyncio.get_running_loop().call_later(at - time.time(), self._fire)

    def stop(self) -> None:
        self._set(-math.inf)

    def _set(self, at: float) -> None:
        self._at = at
        if self._handle:
            self._handle.cancel()

    def _fire(self) -> None:
        self._at = math.inf
        spawn(self._work_or_try_again())

    async def _work_or_try_again(self) -> None:
        try:
            await self._work()
        except Exception:
            self.fire_by(time.time() + RETRY_SECONDS)
            raise
