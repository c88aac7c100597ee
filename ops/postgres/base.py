"""Makes queries fail quickly when Postgres hangs.

Its own timeouts cannot, since it enforces them.
"""

from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

from ops.postgres.connection import WatchedConnection
from ops.postgres.watchdog import Fault, watchdog

POOL_TRIES = 10
"""Each try waits for the pool's `timeout`. Between tries, the watchdog says whether to give up."""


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
            with suppress(PoolTimeout):
                connection = super().get_new_connection(conn_params)
                if connection.is_alive():
                    return connection
                connection.close()
                pool.putconn(connection)
            watchdog.start_checking()
            # After a restart, drop all dead connections now, and not one for each try.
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
