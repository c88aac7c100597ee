"""What several benchmarks need: many stored matches, a session, and a process's peak memory."""

import asyncio
import math
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.test import Client

from ops.loadtest.client import LoadError
from ops.loadtest.parts import Part


def copy_match(match_id: str, count: int, prefix: str, **changed: str) -> None:
    """Stores `count` copies of a match with its seats and log, which is quicker than playing them.

    Their ids are `prefix` and a number from 1. `changed` gives SQL for columns that should differ.
    """
    numbers = f"SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count}"
    for name, link in ("Match", "id"), ("Seat", "match_id"), ("LogEntry", "match_id"):
        meta = apps.get_model("games", name)._meta
        columns = [field.column for field in meta.concrete_fields if not field.auto_created]
        sql = changed | {link: f"'{prefix}' || n"}
        if name == "LogEntry":
            sql.pop("user_id", None)  # A new `user_id` is for the seats only.
        names = ", ".join(f'"{column}"' for column in columns)
        values = ", ".join(sql.get(column, f'"{column}"') for column in columns)
        with connection.cursor() as cursor:
            cursor.execute(
                f"WITH RECURSIVE numbers (n) AS ({numbers}) INSERT INTO {meta.db_table} ({names}) "
                f"SELECT {values} FROM {meta.db_table}, numbers WHERE {link} = %s",
                [match_id],
            )
            cursor.execute(f"ANALYZE {meta.db_table}")


def session_cookie(user: Any) -> str:
    """Signs the user in, and returns the value for a Cookie header."""
    client = Client()
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].OutputString(attrs=[])


async def peak_memory(web: Part, work: asyncio.Future[Any], cap: float = math.inf) -> int:
    """The most bytes that the web process holds while `work` runs. It fails above `cap`."""
    peak = 0
    while not work.done():
        if (peak := max(peak, web.memory())) > cap:
            raise LoadError(f"The web process passed its cap, at {peak >> 20} MB.")
        await asyncio.wait([work], timeout=0.05)
    work.result()
    return peak
