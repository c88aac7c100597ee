"""The statements that every move runs. Rows go in as JSON, the cheapest way to send many."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection, transaction

from common import statements
from common.database import as_json, is_postgres
from table.events import Entry

COLUMNS = "games_logentry (match_id, position, kind, at, seat, text, user_id)"

# One statement is one round trip, and needs no transaction round it.
ADVANCE_ON_POSTGRES = f"""
    WITH advanced AS (
        UPDATE games_match
        SET position = (step->>2)::int, status = step->>3, due_at = (step->>4)::float8
        FROM jsonb_array_elements(%s) AS step
        WHERE id = ANY(%s) AND id = step->>0 AND position = (step->>1)::int
        RETURNING id, listeners, step
    ), logged AS (
        INSERT INTO {COLUMNS}
        SELECT id, (step->>1)::int + number - 1, event->>0, (event->>1)::float8,
            (event->>2)::int, event->>3, (event->>4)::bigint
        FROM advanced, jsonb_array_elements(step->5) WITH ORDINALITY AS events (event, number)
    )
    SELECT id, listeners FROM advanced
"""
ADVANCE_ON_SQLITE = """
    UPDATE games_match SET position = %s, status = %s, due_at = %s WHERE id = %s AND position = %s
    RETURNING id, listeners
"""
APPEND_ON_SQLITE = f"INSERT INTO {COLUMNS} VALUES (%s, %s, %s, %s, %s, %s, %s)"


class Step(NamedTuple):
    """New entries for a log that has `start` entries, and the match's columns after them."""

    match_id: str
    start: int
    entries: list[Entry]
    status: str
    due_at: float | None


def advance(steps: Sequence[Step]) -> dict[str, str]:
    """Adds each step to its log, if that still ends where the step starts. A log may have only
    one step. Returns `Match.listeners` by id, for the logs that advanced."""
    return (_advance_together if is_postgres() else _advance_in_turn)(steps)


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


def _advance_together(steps: Sequence[Step]) -> dict[str, str]:
    # Every process locks the rows in the same order, so that two of them cannot deadlock.
    rows = [
        (match_id, start, start + len(entries), status, due_at, [*map(_columns, entries)])
        for match_id, start, entries, status, due_at in sorted(steps, key=lambda step: step[0])
    ]
    # The ids again, so that the planner knows how few they are, and uses the index.
    ids = f"{{{','.join([step.match_id for step in steps])}}}"
    return dict(statements.run(ADVANCE_ON_POSTGRES, [as_json(rows), ids]))


def _advance_in_turn(steps: Sequence[Step]) -> dict[str, str]:
    advanced: dict[str, str] = {}
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        for match_id, start, entries, status, due_at in steps:
            end = start + len(entries)
            cursor.execute(ADVANCE_ON_SQLITE, [end, status, due_at, match_id, start])
            advanced.update(cursor.fetchall())
            if match_id in advanced:
                rows = [(match_id, n, *_columns(entry)) for n, entry in enumerate(entries, start)]
                cursor.executemany(APPEND_ON_SQLITE, rows)
    return advanced


def _columns(entry: Entry) -> tuple[str, float, int, str, int | None]:
    kind, at, seat, text, player = entry
    return kind, at, seat, text, player.id if player else None
