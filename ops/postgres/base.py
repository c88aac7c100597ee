"""Makes queries fail quickly when Postgres hangs.

Its own timeouts cannot, since it enforces them.
"""

import time
from typing import Any, TypeVar

import psycopg
from django.db.backends.postgresql import base
from psycopg.abc import PQGen
from psycopg_pool import ConnectionPool, PoolTimeout

from ops.postgres.watchdog import Fault, watchdog

T = TypeVar("T")

SLOW_SECONDS = 0.5
POOL_TRIES = 10
"""Each try waits for the pool's `timeout`. Between tries, the watchdog says whether to give up."""


class WatchedConnection(psycopg.Connection[Any]):
    def wait(self, gen: PQGen[T], *args: Any, **options: Any) -> T:
        """psycopg calls this for every exchange with the server."""
        try:
            return super().wait(self._watched(gen), *args, **options)
        except psycopg.OperationalError:
            if self.closed:
                watchdog.start_checking()
            raise

    def _watched(self, exchange: PQGen[T]) -> PQGen[T]:
        """Wraps one exchange with the server, and aborts it if the watchdog finds the server hung.
        psycopg resumes this generator when the socket is ready, and otherwise with 0 ten times a
        second.
        """
        began = time.monotonic()
        try:
            wanted = next(exchange)
            while True:
                if ready := (yield wanted):
                    watchdog.answered_at = time.monotonic()
                elif watchdog.fault is Fault.HUNG:
                    self.pgconn.finish()
                    raise psycopg.OperationalError(f"Postgres {Fault.HUNG.value}.")
                elif time.monotonic() - began > SLOW_SECONDS:
                    watchdog.start_checking()
                wanted = exchange.send(ready)
        except StopIteration as end:
            answer: T = end.value
            return answer


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool = self.pool
        if pool is None:
            return super().get_new_connection(conn_params)
        pool.connection_class = WatchedConnection
        watchdog.address = conn_params
        for _ in range(POOL_TRIES):
            if watchdog.fails_fast and _is_waiting_useless(pool):
                break
            try:
                return super().get_new_connection(conn_params)
            except PoolTimeout:
                watchdog.start_checking()
                # After a restart, drop all dead connections now. The pool would find them one by
                # one.
                if watchdog.fault is not Fault.HUNG:
                    pool.check()
        if fault := watchdog.fault:
            raise psycopg.OperationalError(f"Postgres {fault.value}.")
        raise PoolTimeout("Every connection to Postgres is busy.")


def _is_waiting_useless(pool: ConnectionPool[Any]) -> bool:
    """Whether to stop waiting.

    A server that refuses new connections may still serve pooled ones.
    """
    fault = watchdog.fault
    return fault is Fault.HUNG or (fault is Fault.DEAD and not pool.get_stats()["pool_available"])
