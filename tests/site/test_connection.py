"""The quick way to Postgres: transactions, errors, dead connections and hung ones."""

import psycopg
import pytest
from django.db import IntegrityError, NotSupportedError, OperationalError, connection, transaction

from accounts.models import User
from accounts.users import create_guest
from common import statements
from common.database import is_outage
from ops.postgres.watchdog import Fault, watchdog
from tests.support.sites import eventually

pytestmark = pytest.mark.django_db(transaction=True)

OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"


def elsewhere():
    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def test_a_statement_is_part_of_its_transaction():
    def count():
        with elsewhere() as other:
            return other.execute("SELECT count(*) FROM accounts_user").fetchone()[0]

    before = count()
    with transaction.atomic():
        create_guest()
        transaction.set_rollback(True)
    with transaction.atomic():
        create_guest()
        assert count() == before
    assert count() == before + 1


def test_a_commit_that_fails_says_so_and_leaves_the_connection_usable():
    insert = "INSERT INTO accounts_tie (owner_id, other_id, kind) VALUES (%s, %s, 'block')"
    user = create_guest()
    with pytest.raises(IntegrityError, match="foreign key"), transaction.atomic():
        statements.run(insert, [user.pk, -1])
    assert statements.update(User, {"id": user.pk}, face="otter") == 1


def test_a_statement_is_prepared_again_after_its_column_changes():
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE changing AS SELECT 1 AS n")
        assert statements.run("SELECT n FROM changing") == [(1,)]
        cursor.execute("ALTER TABLE changing ALTER n TYPE text")
        with pytest.raises(NotSupportedError):
            statements.run("SELECT n FROM changing")
        assert statements.run("SELECT n FROM changing") == [("1",)]
        cursor.execute("DROP TABLE changing")


def test_the_pool_gives_no_connection_that_was_killed_a_moment_ago():
    statements.run("SELECT 1")
    with elsewhere() as other:
        connection.close()
        other.execute(f"SELECT pg_terminate_backend(pid, 5000) {OTHERS}")
    for _ in range(3):
        assert statements.run("SELECT 1") == [(1,)]
        connection.close()


def test_a_statement_is_waited_for_when_it_is_slow_and_cut_when_the_server_hangs(monkeypatch):
    assert statements.run("SELECT 1 FROM pg_sleep(%s)", [0.8]) == [(1,)]
    with monkeypatch.context() as patched:
        patched.setattr(watchdog, "_check", lambda: Fault.HUNG)
        with pytest.raises(OperationalError) as raised:
            statements.run("SELECT 1 FROM pg_sleep(%s)", [8])
    assert is_outage(raised.value)
    with elsewhere() as other:
        other.execute(f"SELECT pg_terminate_backend(pid, 5000) {OTHERS}")
    eventually(lambda: watchdog.fault is None)
    connection.close()
    assert statements.run("SELECT 1") == [(1,)]
