"""Checks that the database can be written to. Reading is not enough: that works on a full disk."""

import tempfile
import time

from django.conf import settings
from django.db import connection, transaction

from common.database import is_postgres
from games.models import WebProcess

LOCK_WAIT_MS = 3000
SPACE_TRUSTED_SECONDS = 2
SPARE_BYTES = 256 * 1024
SPILL = """
    SET LOCAL work_mem = '64kB';
    SELECT count(*) FROM generate_series(1, 20000)
"""
"""Makes Postgres write a temporary file. That needs no privilege, and leaves nothing behind."""

_had_space_at = -float("inf")


def check() -> None:
    """Raises a database error or an OSError if a write would fail now."""
    if is_postgres():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL lock_timeout = {LOCK_WAIT_MS}")
            _write_nothing()
    else:
        with connection.cursor() as cursor:
            # The timeout need not be reset, because the connection closes with this request.
            cursor.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")
        _write_nothing()
    _check_space()


def _write_nothing() -> None:
    """Runs an update that matches no row. It still fails if the database is read-only or locked."""
    WebProcess.objects.filter(process="").update(beat_at=0)


def _check_space() -> None:
    """Tries to write to the disk. Anybody can request /healthz, so a success is cached briefly."""
    global _had_space_at
    if time.monotonic() - _had_space_at < SPACE_TRUSTED_SECONDS:
        return
    if is_postgres():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(SPILL)
    else:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
            file.write(bytes(SPARE_BYTES))
    _had_space_at = time.monotonic()
