"""Named locks that hold across processes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from common.database import is_postgres


@contextmanager
def exclusive(name: str) -> Iterator[None]:
    """Opens a transaction that waits until no other transaction of the same name is open."""
    with transaction.atomic():
        # SQLite's IMMEDIATE transactions already run one at a time.
        _on_postgres("SELECT pg_advisory_xact_lock(hashtext(%s))", name)
        yield


@contextmanager
def one_process_at_a_time(name: str) -> Iterator[None]:
    """Holds a lock across several transactions.

    On SQLite the site is one process, so needs none.
    """
    _on_postgres("SELECT pg_advisory_lock(hashtext(%s))", name)
    try:
        yield
    finally:
        _on_postgres("SELECT pg_advisory_unlock(hashtext(%s))", name)


def _on_postgres(sql: str, name: str) -> None:
    if is_postgres():
        with connection.cursor() as cursor:
            cursor.execute(sql, [name])
