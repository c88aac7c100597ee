"""Named locks that hold across processes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from common import statements
from common.database import is_postgres


@contextmanager
def exclusive(*names: str, sharing: str = "", savepoint: bool = True) -> Iterator[None]:
    """Opens a transaction that waits until no other transaction with one of these names is open.

    It also waits for any that is named `sharing`, but not for others that only share that name.
    `savepoint` is that of Django's `atomic`.
    """
    # Everybody takes several locks in the same order, so that nobody can deadlock.
    calls = ["pg_advisory_xact_lock_shared"] * bool(sharing) + ["pg_advisory_xact_lock"] * len(
        names
    )
    with transaction.atomic(savepoint=savepoint):
        # SQLite's IMMEDIATE transactions already run one at a time.
        _on_postgres(calls, [*filter(None, [sharing]), *sorted(names)])
        yield


@contextmanager
def one_process_at_a_time(name: str) -> Iterator[None]:
    """Holds a lock across several transactions.

    On SQLite the site is one process, so needs none.
    """
    if is_postgres():
        with connection.cursor() as cursor:  # The wait may be long, and Ctrl-C can end this one.
            cursor.execute("SELECT pg_advisory_lock(hashtext(%s))", [name])
    try:
        yield
    finally:
        _on_postgres(["pg_advisory_unlock"], [name])


def _on_postgres(functions: list[str], names: list[str]) -> None:
    if is_postgres():
        statements.run("SELECT " + ", ".join(f"{each}(hashtext(%s))" for each in functions), names)
