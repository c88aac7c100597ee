"""What the commands that need no database have in common."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management import BaseCommand, CommandError

from engine.errors import GameError, MalformedError


class NoDatabaseCommand(BaseCommand):
    """Bad input, or a file that cannot be written, ends it with a message and no traceback."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (GameError, OSError) as error:
            raise CommandError(error) from None


@contextmanager
def open_file(name: str) -> Iterator[BinaryIO]:
    """`-` is standard input."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            yield file
    except OSError as error:
        raise MalformedError(f"The file cannot be read: {error.strerror}.") from None


def read_file(name: str, limit: int) -> bytes:
    """At most one byte over the limit, which is enough to refuse it."""
    with open_file(name) as file:
        return file.read(limit + 1)
