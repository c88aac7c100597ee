"""Which failures of the database are outages. tests/live/test_outages.py has real ones."""

import psycopg
import pytest
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.test import Client
from psycopg_pool import ConnectionPool

from common.database import is_outage
from ops.postgres.watchdog import Fault, watchdog


@pytest.mark.parametrize(
    ("failure", "expected"),
    [
        ("disk_full", True),
        ("admin_shutdown", True),
        ("read_only_sql_transaction", True),
        ("deadlock_detected", False),
        ("program_limit_exceeded", False),
        ("unique_violation", False),
    ],
)
def test_an_outage_is_what_would_fail_any_work(failure, expected):
    with pytest.raises(DatabaseError) as raised, transaction.atomic(), connection.cursor() as sql:
        sql.execute(f"DO $$ BEGIN RAISE {failure}; END $$")
    assert is_outage(raised.value) is expected


def test_a_session_that_cannot_be_saved_is_not_blamed_on_the_request():
    def full(execute, sql, *rest):
        if sql.startswith('UPDATE "django_session"'):
            with connection.wrap_database_errors:
                raise psycopg.errors.DiskFull
        return execute(sql, *rest)

    client = Client()
    client.post("/account/guest", {"name": "Ada"})
    with connection.execute_wrapper(full):
        page = client.get("/")
    assert (page.status_code, page["Refresh"]) == (503, "5")


def test_a_web_process_does_not_wait_for_a_server_that_is_known_to_hang(monkeypatch):
    asked = []
    monkeypatch.setattr(watchdog, "fails_fast", True)
    monkeypatch.setattr(watchdog, "fault", Fault.HUNG)
    monkeypatch.setattr(ConnectionPool, "getconn", asked.append)
    with pytest.raises(psycopg.OperationalError, match="does not answer"):
        connection.get_new_connection(connection.get_connection_params())
    assert asked == []
