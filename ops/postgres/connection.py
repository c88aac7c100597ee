"""A connection that gives up on a server that hangs, and has a quick way to run a statement."""

import time
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, TypeVar

import psycopg
from psycopg import abc, errors
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg.types.datetime import TimestamptzLoader

from common.statements import Row
from ops.postgres.watchdog import SLOW_SECONDS, Fault, watchdog

T = TypeVar("T")

TRUSTED_FOR_SECONDS = 1
"""A connection that has answered this recently is checked without asking the server."""

_numbers = count()


class WatchedConnection(psycopg.Connection[Any]):
    """psycopg gives up the GIL about ten times for each query. In a busy web process each of those
    is a switch of threads, which costs more than the query. So `run`, `commit` and `is_alive` each
    wait in one call to libpq, and the watchdog cuts the connection if that call hangs.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._converters: dict[str, abc.Transformer] = {}
        self._names: dict[object, bytes] = {}
        self._answered_at = 0.0

    def run(self, sql: str, values: Sequence[object]) -> list[Row]:
        """See `common.statements.run`."""
        if (converter := self._converters.get(sql)) is None:
            converter = self._converters[sql] = self._new_converter()
        sent = converter.dump_sequence(values, [PyFormat.AUTO] * len(values))
        pgconn, key = self.pgconn, (sql, converter.types)
        if not self.autocommit and pgconn.transaction_status == TransactionStatus.IDLE:
            self._ask(pgconn.exec_, b"BEGIN")
        name = self._names.get(key) or self._prepare(sql, converter.types or ())
        try:
            result = self._ask(pgconn.exec_prepared, name, sent, converter.formats)
        except (errors.FeatureNotSupported, errors.InvalidSqlStatementName):
            # A migration has changed a column's type, or the server has dropped the statement.
            self._names.clear()
            raise
        if not result.ntuples:
            return []
        converter.set_pgresult(result)
        rows: list[Row] = converter.load_rows(0, result.ntuples, tuple)
        converter.set_pgresult(None)
        return rows

    def commit(self) -> None:
        if self.pgconn.transaction_status != TransactionStatus.IDLE:
            self._ask(self.pgconn.exec_, b"COMMIT")

    def is_alive(self) -> bool:
        try:
            if time.monotonic() - self._answered_at > TRUSTED_FOR_SECONDS:
                self._ask(self.pgconn.exec_, b"")
            else:
                # A server that has closed the connection has left a message, and then the end.
                self.pgconn.consume_input()
                self.pgconn.consume_input()
        except psycopg.OperationalError:
            return False
        return True

    def _new_converter(self) -> abc.Transformer:
        """Django's reader of times is written in Python. In UTC, psycopg's own gives the same."""
        cursor = self.cursor()
        cursor.adapters.register_loader("timestamptz", TimestamptzLoader)
        return Transformer(cursor)

    def _prepare(self, sql: str, types: tuple[int, ...]) -> bytes:
        name = b"statement_%d" % next(_numbers)
        text = sql % tuple(f"${number}" for number in range(1, len(types) + 1))
        self._ask(self.pgconn.prepare, name, text.encode(), types)
        self._names[sql, types] = name
        return name

    def _ask(self, call: Callable[..., PGresult], *arguments: object) -> PGresult:
        with self.lock:
            result = watchdog.timed(self.pgconn, call, arguments)
        if self.closed:
            watchdog.start_checking()
            raise psycopg.OperationalError(result.get_error_message())
        self._answered_at = watchdog.answered_at = time.monotonic()
        if result.status == ExecStatus.FATAL_ERROR:
            raise errors.error_from_result(result)
        return result

    def wait(self, gen: abc.PQGen[T], *args: Any, **options: Any) -> T:
        """psycopg calls this for every other exchange with the server."""
        try:
            return super().wait(self._watched(gen), *args, **options)
        except psycopg.OperationalError:
            if self.closed:
                watchdog.start_checking()
            raise

    def _watched(self, exchange: abc.PQGen[T]) -> abc.PQGen[T]:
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
