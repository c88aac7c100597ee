"""Tells a server that is down from a query that is merely slow, by opening a new connection."""

import logging
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from threading import Lock, Thread, current_thread
from typing import Any

import psycopg
from psycopg.pq.abc import PGconn, PGresult

logger = logging.getLogger(__name__)

SLOW_SECONDS = CHECK_EVERY_SECONDS = 0.5
PATIENCE_SECONDS = 0.1
"""How long a query may take once the server is known to hang."""
SHORT_TIMEOUT, LONG_TIMEOUT = 2, 30
"""Seconds that a new connection may take. psycopg's minimum is 2."""


class Fault(Enum):
    DEAD = "refuses connections"
    HUNG = "does not answer"


class Watchdog:
    """Checks on a thread whether Postgres accepts connections, and keeps the answer in `fault`.

    Each process has one, which makes no checks until a query is slow or a connection breaks.
    """

    def __init__(self) -> None:
        self.fails_fast = False
        """True in a web process, where people are waiting. Backups and migrations wait longer."""
        self.address: dict[str, Any] = {}
        self.answered_at = 0.0
        self.fault: Fault | None = None
        self._thread: Thread | None = None
        self._timer: Thread | None = None
        self._asked_at: dict[PGconn, float] = {}
        self._lock = Lock()

    def timed(
        self, connection: PGconn, call: Callable[..., PGresult], arguments: tuple[object, ...]
    ) -> PGresult:
        """Makes a call to libpq that blocks. If the server hangs, the connection is cut."""
        if self._timer is None or not self._timer.is_alive():  # No thread outlives a fork.
            self._timer = Thread(target=self._time_calls, name="query-timer", daemon=True)
            self._timer.start()
        self._asked_at[connection] = time.monotonic()
        try:
            return call(*arguments)
        finally:
            del self._asked_at[connection]

    def _time_calls(self) -> None:
        while self._timer is current_thread():
            now, calls = time.monotonic(), self._asked_at.copy()
            for connection, asked_at in calls.items():
                if self.fault is Fault.HUNG and now - asked_at > PATIENCE_SECONDS:
                    _cut(connection)
            until_slow = min(calls.values(), default=now) + SLOW_SECONDS - now
            if until_slow <= 0:
                self.start_checking()
            time.sleep(PATIENCE_SECONDS if self.fault else max(PATIENCE_SECONDS, until_slow))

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


def _cut(connection: PGconn) -> None:
    """Wakes the thread that is waiting on the connection. Only that thread may close it."""
    with (
        suppress(OSError, psycopg.OperationalError),
        socket.socket(fileno=socket.dup(connection.socket)) as copy,
    ):
        copy.shutdown(socket.SHUT_RDWR)


watchdog = Watchdog()
