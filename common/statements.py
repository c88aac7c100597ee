"""Queries that are compiled once, for the few that every match or socket runs.

The ORM takes several times as long to build a query as Postgres takes to answer it, and Postgres
spends most of its own time on the plan. Here both happen once. Anything rarer should use the ORM.
"""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import get_related_populators

R = TypeVar("R")
Row = tuple[Any, ...]


def run(sql: str, values: Sequence[object] = ()) -> list[Row]:
    """Runs a statement whose text never varies, and returns its rows. Postgres keeps the plan."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql" or database.queries_logged or database.execute_wrappers:
        with database.cursor() as cursor:
            cursor.execute(sql, values)
            return list(cursor.fetchall()) if cursor.description else []
    # Django's own cursor pastes the values into the text, so no two statements are the same.
    if database.connection is None:
        database.ensure_connection()
    database.validate_no_broken_transaction()
    with database.wrap_database_errors:
        rows: list[Row] = database.connection.run(sql, values)  # In ops/postgres/connection.py.
    return rows


class Statement(Generic[R]):
    """Decorates a function that builds a queryset. Calling the result returns that query's rows.

    The function is called once, with a placeholder for each argument. It must therefore do nothing
    with them but pass them to lookups. The arguments are text, numbers or times.

        @Statement
        def seats_at(match_id: Argument) -> QuerySet[Seat]:
            return Seat.objects.filter(match=match_id).select_related("user")

        first, second = seats_at("k3Jx9")
    """

    def __init__(self, build: "Callable[..., QuerySet[Any, R]]") -> None:
        self._build = build
        self._compiled: _Compiled | None = None

    def __call__(self, *arguments: object) -> list[R]:
        if self._compiled is None:
            count = len(signature(self._build).parameters)
            self._compiled = _Compiled(self._build(*map(Argument, range(count))))
        return self._compiled.fetch(arguments)

    def first(self, *arguments: object) -> R | None:
        return next(iter(self(*arguments)), None)


class Argument(Expression):
    """Stands for one argument of a `Statement`."""

    def __init__(self, number: int) -> None:
        super().__init__(Field())
        self.number = number

    def as_sql(self, compiler: object, connection: object) -> tuple[str, Any]:
        return "%s", [self]


class _Compiled:
    """It reads rows as Django's `ModelIterable` does. tests/site/test_statements.py compares."""

    def __init__(self, queryset: "QuerySet[Any, Any]") -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = compiler.as_sql()
        if compiler.connection.vendor == "postgresql":
            self._write_constants_in(compiler.connection.ops)
        selected = [column for column, *_ in compiler.select]
        self._converters = compiler.get_converters(selected)
        self._compiler = compiler
        self._model = None if queryset.query.selected else queryset.model
        if self._model:
            self._names = [selected[n].target.attname for n in compiler.klass_info["select_fields"]]
            self._related = get_related_populators(  # type: ignore[call-arg]
                compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
            )

    def fetch(self, arguments: Sequence[object]) -> list[Any]:
        adapt = self._compiler.connection.ops.adapt_unknown_value
        values = [
            adapt(arguments[each.number]) if isinstance(each, Argument) else each
            for each in self._parameters
        ]
        rows = run(self._sql, values)
        if self._converters:
            rows = list(map(tuple, self._compiler.apply_converters(rows, self._converters)))
        if self._model is None:
            return rows
        found = [self._instance(self._model, row) for row in rows]
        for related in self._related:
            for row, instance in zip(rows, found, strict=True):
                related.populate(row, instance)
        return found

    def _instance(self, model: type[Model], row: Row) -> Model:
        """Made as unpickling makes one, at a third of the cost of `from_db`."""
        instance = model.__new__(model)
        instance._state = ModelState()
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        vars(instance).update(zip(self._names, row, strict=False))
        return instance

    def _write_constants_in(self, operations: Any) -> None:
        """A kept plan can use a partial index only if it can see the constants."""
        self._sql = self._sql.replace("%%", "%%%%") % tuple(
            "%s"
            if isinstance(each, Argument)
            else operations.compose_sql("%s", [each]).replace("%", "%%")
            for each in self._parameters
        )
        self._parameters = [each for each in self._parameters if isinstance(each, Argument)]


def insert(*rows: Model) -> None:
    """`bulk_create` for a few new rows of one model. It fills in each row's automatic id."""
    if rows:
        _insert(rows, "")


def insert_unless_taken(row: Model) -> bool:
    """Says whether the row went in. A clash on a unique field leaves the transaction usable."""
    return _insert([row], "ON CONFLICT DO NOTHING")


def update(model: type[Model], where: dict[str, object], **changes: object) -> int:
    """`model.objects.filter(**where).update(**changes)`, for plain values and exact matches."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_sql(model, tuple(changes), tuple(where))
    values = zip(fields, [*changes.values(), *where.values()], strict=True)
    return len(run(sql, [field.get_db_prep_save(value, database) for field, value in values]))


def _insert(rows: Sequence[Model], on_conflict: str) -> bool:
    database, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    sql, fields = _insert_sql(type(rows[0]), len(rows))
    values = [f.get_db_prep_save(_value_of(row, f), database) for row in rows for f in fields]
    keys = run(f"{sql} {on_conflict} RETURNING {meta.pk.column}", values)
    for row, (key,) in zip(rows, keys, strict=False):
        setattr(row, meta.pk.attname, key)
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return bool(keys)


def _value_of(row: Model, field: Any) -> object:
    value = getattr(row, field.attname)
    return field.db_default if isinstance(value, Expression) else value


@cache
def _insert_sql(model: type[Model], count: int) -> tuple[str, list[Any]]:
    meta = model._meta
    fields = [f for f in meta.concrete_fields if not f.generated and f is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f"INSERT INTO {meta.db_table} ({columns}) VALUES {rows}", fields


@cache
def _update_sql(
    model: type[Model], changed: tuple[str, ...], matched: tuple[str, ...]
) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in (*changed, *matched)]
    pairs = [f'"{field.column}" = %s' for field in fields]
    changes, conditions = ", ".join(pairs[: len(changed)]), " AND ".join(pairs[len(changed) :])
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE {conditions} RETURNING 1", fields
