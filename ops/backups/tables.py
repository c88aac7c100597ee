"""Reads every row from a consistent snapshot of one database, and writes rows to another."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

ROWS_AT_ONCE = 2000

Migration = tuple[str, str]
Table = type[Model]
Row = Iterable[Any]


class BackupError(Exception):
    """The message says what is wrong and what to do about it."""


def applied_migrations(database: BaseDatabaseWrapper) -> list[Migration]:
    return sorted(MigrationLoader(database).applied_migrations)


def tables_after(migrations: list[Migration]) -> dict[str, Table]:
    """The models as these migrations left them, so that today's code can load an old backup."""
    loader = MigrationLoader(None)
    if unknown := [each for each in migrations if each not in loader.graph.nodes]:
        name = ".".join(unknown[0])
        raise BackupError(f"The data is from a newer Fairhand, with {name}. Upgrade first.")
    models = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def columns(table: Table) -> "list[Field[Any, Any]]":
    return [field for field in table._meta.local_concrete_fields if not field.generated]


def column_names(table: Table) -> list[str]:
    return [field.attname for field in columns(table)]


@contextmanager
def snapshot(database: BaseDatabaseWrapper) -> Iterator[None]:
    """A read-only transaction that sees the database at one instant, and blocks no writer."""
    database.ensure_connection()
    if database.vendor == "sqlite":
        # The site's default, IMMEDIATE, would take the write lock and block every game.
        database.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    with transaction.atomic(database.alias), database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def read_rows(table: Table, database: BaseDatabaseWrapper) -> Iterator[Row]:
    rows = table._base_manager.using(database.alias).order_by()
    return rows.values_list(*column_names(table)).iterator(ROWS_AT_ONCE)


@contextmanager
def refilling(tables: dict[str, Table]) -> Iterator[None]:
    """A transaction in which to load the tables. It first deletes the rows that migrations made."""
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), list(tables)):
            cursor.execute(statement)
        yield
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def write_rows(table: Table, rows: Iterable[Row]) -> None:
    # Look it up once: the `connection` proxy would do so for every value.
    database = connections["default"]
    fields, quote = columns(table), database.ops.quote_name
    target = f"{quote(table._meta.db_table)} ({', '.join(quote(str(f.column)) for f in fields)})"
    prepared = (
        [f.get_db_prep_save(value, database) for f, value in zip(fields, row, strict=True)]
        for row in rows
    )
    with database.cursor() as cursor, database.wrap_database_errors:
        if database.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in prepared:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(fields))
            while batch := list(islice(prepared, ROWS_AT_ONCE)):
                cursor.executemany(f"INSERT INTO {target} VALUES ({places})", batch)
