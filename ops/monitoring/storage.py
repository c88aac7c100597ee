"""Whether the database could store something now. One with a full disk still answers reads."""

import tempfile
import time

from django.conf import settings
from django.db import connection, transaction

from common.database import is_postgres
from games.models import Pulse

LOCK_WAIT_MS = 3000
SPACE_TRUSTED_SECONDS = 2
SPARE_BYTES = 256 * 1024
SPILL = """
    SET LOCAL work_mem = '64kB';
    SELECT count(*) FROM generate_series(1, 20000)
"""
"""Postgres writes these rows to a temporary file, which needs no privilege and leaves nothing."""

_had_space_at = -float("inf")


def check() -> None:
    """Raises a database error, or an OSError, if it could not."""
    if is_postgres():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL lock_timeout = {LOCK_WAIT_MS}")
            _write_nothing()
    else:
        with connection.cursor() as cursor:
            # The connection is this request's own, and closes with it.
            cursor.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")
        _write_nothing()
    _check_space()


def _write_nothing() -> None:
    """It changes no row, but fails if the database is read-only or locked."""
    Pulse.objects.filter(process="").update(beat_at=0)


def _check_space() -> None:
    """Anybody may ask for /healthz, so a success is remembered for a moment."""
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
