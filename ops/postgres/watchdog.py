"""Tells a server that is down from a query that is merely slow, by opening a new connection."""

import logging
import time
from enum import Enum
from threading import Lock, Thread
from typing import Any

import psycopg

logger = logging.getLogger(__name__)

CHECK_EVERY_SECONDS = 0.5
SHORT_TIMEOUT, LONG_TIMEOUT = 2, 30
"""Seconds that a new connection may take. psycopg's minimum is 2."""


class Fault(Enum):
    DEAD = "refuses connections"
    HUNG = "does not answer"


class Watchdog:
    """Checks on a thread whether Postgres accepts connections, and keeps the answer in `fault`.

    Each process has one, which is idle until a query is slow or a connection breaks.
    """

    def __init__(self) -> None:
        self.fails_fast = False
        """True in a web process, where people are waiting. Backups and migrations wait longer."""
        self.address: dict[str, Any] = {}
        self.answered_at = 0.0
        self.fault: Fault | None = None
        self._thread: Thread | None = None
        self._lock = Lock()

    def start_checking(self) -> None:
        """Starts the checks unless they are running. They stop once a new connection succeeds."""
        with self._lock:
            if self._thread is None or not self._thread.is_alive():
                self._thread = Thread(target=self._watch, name="watchdog", daemon=True)
                self._thread.start()

    def _watch(self) -> None:
        while True:
            began = time.monotonic()
            found = self._check()
            # If a query was answered just now, the server is up and has only run out of
            # connections.
            fault = found if self.answered_at < began - CHECK_EVERY_SECONDS else None
            if fault != self.fault:
                logger.warning("Postgres %s.", fault.value if fault else "is back")
            self.fault = fault
            time.sleep(CHECK_EVERY_SECONDS)
            if found is None:
                return

    def _check(self) -> Fault | None:
        seconds = SHORT_TIMEOUT if self.fails_fast else LONG_TIMEOUT
        address: dict[str, Any] = self.address | {"connect_timeout": seconds}
        try:
            psycopg.connect(**address).close()
        except psycopg.errors.ConnectionTimeout:
            return Fault.HUNG
        except psycopg.OperationalError:
            return Fault.DEAD
        return None


watchdog = Watchdog()
