"""The statements that every move runs. Rows go in as JSON, the cheapest way to send many."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db import connection, transaction

from common.database import as_json, is_postgres
from table.events import Event

COLUMNS = "games_logentry (match_id, position, kind, at, seat, text, user_id)"
ROWS_PER_STATEMENT = 1000

# One statement is one round trip, and needs no transaction round it.
ADVANCE_ON_POSTGRES = f"""
    WITH advanced AS (
        UPDATE games_match
        SET position = (step->>2)::int, status = step->>3, due_at = (step->>4)::float8
        FROM jsonb_array_elements(%s) AS step
        WHERE id = ANY(%s) AND id = step->>0 AND position = (step->>1)::int
        RETURNING id, step
    ), logged AS (
        INSERT INTO {COLUMNS}
        SELECT id, (step->>1)::int + number - 1, event->>0, (event->>1)::float8,
            (event->>2)::int, event->>3, (event->>4)::bigint
        FROM advanced, jsonb_array_elements(step->5) WITH ORDINALITY AS events (event, number)
    )
    SELECT id FROM advanced
"""
ADVANCE_ON_SQLITE = (
    "UPDATE games_match SET position = %s, status = %s, due_at = %s WHERE id = %s AND position = %s"
)


class Step(NamedTuple):
    match_id: str
    start: int
    events: list[Event]
    status: str
    due_at: float | None


def advance(steps: Sequence[Step]) -> set[str]:
    """Adds each step to its log, if that still ends where the step starts. Returns those ids.
    A log may have only one step."""
    with connection.cursor() as cursor:
        return (_advance_together if is_postgres() else _advance_in_turn)(cursor, steps)


def append(cursor: Any, logs: Iterable[tuple[str, int, list[Event]]]) -> None:
    """Inserts each match's events, from the given position."""
    rows = [
        (match_id, position, *_columns(event))
        for match_id, first, events in logs
        for position, event in enumerate(events, first)
    ]
    for start in range(0, len(rows), ROWS_PER_STATEMENT):
        batch = rows[start : start + ROWS_PER_STATEMENT]
        cursor.execute(
            f"INSERT INTO {COLUMNS} VALUES "
            + ", ".join(["(%s, %s, %s, %s, %s, %s, %s)"] * len(batch)),
            [value for row in batch for value in row],
        )


def ahead_of(positions: dict[str, int]) -> dict[str, int]:
    """Those of these logs that have gone further, and how far."""
    each = "json_each_text" if is_postgres() else "json_each"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT key, position FROM {each}(%s) AS known JOIN games_match ON "
            "games_match.id = key WHERE position > CAST(value AS integer)",
            [as_json(positions)],
        )
        return dict(cursor.fetchall())


def _advance_together(cursor: Any, steps: Sequence[Step]) -> set[str]:
    # In one order everywhere, so that two processes do not lock rows against each other.
    rows = [
        (match_id, start, start + len(events), status, due_at, [_columns(e) for e in events])
        for match_id, start, events, status, due_at in sorted(steps, key=lambda step: step[0])
    ]
    # The ids again, so that the planner knows how few they are, and uses the index.
    ids = f"{{{','.join([step.match_id for step in steps])}}}"
    cursor.execute(ADVANCE_ON_POSTGRES, [as_json(rows), ids])
    return {row[0] for row in cursor.fetchall()}


def _advance_in_turn(cursor: Any, steps: Sequence[Step]) -> set[str]:
    advanced = []
    with transaction.atomic(savepoint=False):
        for match_id, start, events, status, due_at in steps:
            end = start + len(events)
            cursor.execute(ADVANCE_ON_SQLITE, [end, status, due_at, match_id, start])
            if cursor.rowcount:
                advanced.append((match_id, start, events))
        append(cursor, advanced)
    return {match_id for match_id, _, _ in advanced}


def _columns(event: Event) -> tuple[object, ...]:
    kind, at, seat, text, player = event
    return str(kind), at, seat, text, player and player.id
