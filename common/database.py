"""Database helpers: threads for the event loop's queries, and recognising an outage."""

import asyncio
import sqlite3
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import orjson
from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, connection
from django.db.models.expressions import RawSQL

from common.refusals import RefusedError
from common.statements import Argument

T = TypeVar("T")

SQLITE_OUTAGES = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL),
    *(sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY),
)
POSTGRES_OUTAGES = ("08", "25006", "53", "55P03", "57", "58")
"""Prefixes of the SQLSTATE codes that mean an outage: no connection, read-only, out of disk or
memory, locked, shutting down, and failing I/O.
"""


class DatabaseThreads:
    """A private pool of threads on which async code runs its queries.

    Each kind of work has its own pool, so it never waits behind another kind. The threads keep
    their database connections open. For example:

        threads = DatabaseThreads("chat")
        count = await threads.run(Message.objects.count)
    """

    def __init__(self, name: str, count: int = 1) -> None:
        self._threads = ThreadPoolExecutor(count, thread_name_prefix=name)

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        """Runs `work(*args)`.

        It is retried once if the connection died, so it must be repeatable.
        """
        return await asyncio.get_running_loop().run_in_executor(self._threads, _run, work, args)


def is_outage(error: BaseException | None) -> bool:
    """Whether the error means that the database is dead, hung, full, locked or read-only.

    Any other query would then fail too. A deadlock or a faulty query is not an outage.
    """
    if not isinstance(error, DatabaseError):
        return False
    if code := getattr(error.__cause__, "sqlite_errorcode", None):
        return code & 0xFF in SQLITE_OUTAGES
    if state := getattr(error.__cause__, "sqlstate", None):
        return str(state).startswith(POSTGRES_OUTAGES)
    return isinstance(error, OperationalError | InterfaceError)


def unavailable() -> RefusedError:
    message = "The site cannot use its database just now. Every move that you have seen is saved."
    return RefusedError("unavailable", message, 503)


def is_postgres() -> bool:
    return connection.vendor == "postgresql"


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()


def among(values: Collection[int] | Collection[str] | Argument, sql_type: str = "bigint") -> RawSQL:
    """Passes many values to an `__in` lookup as one JSON parameter: `pk__in=among(ids)`.

    The ORM would prepare each value separately, which is slow for thousands. A `Statement` is given
    the values `as_json`.
    """
    given = values if isinstance(values, Argument) else as_json(list(values))
    if not is_postgres():
        return RawSQL(f"SELECT CAST(value AS {sql_type}) FROM json_each(%s)", [given])
    # Postgres guesses 100 rows for a JSON array, and would then scan a small table that is growing.
    items = f"ARRAY(SELECT CAST(value AS {sql_type}) FROM json_array_elements_text(%s))"
    return RawSQL(f"SELECT unnest({items})", [given])


def _run(work: Callable[..., T], args: tuple[Any, ...]) -> T:
    try:
        return work(*args)
    except DatabaseError:
        if connection.connection is None or connection.is_usable():
            raise
    # The connection is dead, so the database has probably restarted. Have the pool check all its
    # connections now, including those that answered too recently for it to ask them again.
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.check()
    return work(*args)


def give_back_connection() -> None:
    """Call it before a wait, or a dozen waiting requests would use up the pool."""
    if not connection.in_atomic_block:
        connection.close()
