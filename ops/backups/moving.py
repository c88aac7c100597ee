"""Moves a site from SQLite to Postgres.

The site is stopped for the move, so open matches can carry on afterwards, unlike after a restore.
"""

import sqlite3
import time
from contextlib import closing
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

from ops.backups import restoring, tables
from ops.backups.tables import BackupError

ALIAS = "embedded"


@cache  # The cache keeps the connection, and so its lock, until the process ends.
def lock_against_move() -> sqlite3.Connection:
    """Takes a shared lock for a server that runs on SQLite, so that `move` refuses to run."""
    lock = _lock_file()
    lock.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
    return lock


def move(path: Path) -> Path:
    """Copies the SQLite file into the default database, and returns the file's new name."""
    if not path.exists():
        raise BackupError(f"There is no embedded site at {path}. Check FAIRHAND_DATA.")
    with closing(_lock_file()) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise BackupError("The embedded site is running. Stop it first.") from None
        # Closing the last connection merges SQLite's write-ahead log into the file.
        with closing(_connect(path)) as source:
            _copy(source)
        # Rename the file so that it is not served again. A second site with the same seeds would
        # reveal the cards of the first.
        return path.rename(path.with_name(f"{path.name}.moved-{int(time.time())}"))


def _copy(source: BaseDatabaseWrapper) -> None:
    migrations = tables.applied_migrations(source)
    if not migrations:
        raise BackupError("The embedded database holds no site.")
    with tables.snapshot(source), restoring.new_site(migrations) as expected:
        for table in expected.values():
            tables.write_rows(table, tables.read_rows(table, source))
        if restoring.MARKER in source.introspection.table_names():
            restoring.mark_unfinished()


def _connect(path: Path) -> BaseDatabaseWrapper:
    wanted = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[ALIAS] = connections.configure_settings(wanted)["default"]
    return connections[ALIAS]


def _lock_file() -> sqlite3.Connection:
    """Opens an empty database, used only as a lock.

    SQLite's locks work on every system, and are released when their process ends.
    """
    return sqlite3.connect(settings.DATA_DIR / "serving.lock", timeout=1, isolation_level=None)
