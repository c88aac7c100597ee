"""The backup file: gzipped lines of JSON.

A header comes first. Each table is then an object that names it, an array for each row, and an
object that counts them.
"""

import gzip
import io
import json
import zlib
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import timezone

from ops.backups import keys, tables
from ops.backups.tables import BackupError, Migration, Row, Table

FORMAT = {"fairhand_backup": 1}
LONGEST_LINE = 16 * 1024 * 1024
GZIP_START = b"\x1f\x8b"


@dataclass(frozen=True)
class Header:
    taken_at: str
    migrations: list[Migration]
    key_mark: str
    generated_key: str


def write(file: IO[bytes]) -> int:
    """Writes a backup of the whole database, and returns the number of rows."""
    total = 0
    encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode
    with tables.snapshot(connection), gzip.open(file, "wt", 3, encoding="ascii") as lines:
        migrations = tables.applied_migrations(connection)
        if not migrations:
            raise BackupError("There is no site here. Check FAIRHAND_DATA and DATABASE_URL.")
        header = Header(timezone.now().isoformat(), migrations, keys.mark(), keys.generated())
        print(encode(FORMAT | asdict(header)), file=lines)
        for name, table in tables.tables_after(migrations).items():
            print(encode({"table": name, "columns": tables.column_names(table)}), file=lines)
            count = 0
            for row in tables.read_rows(table, connection):
                lines.write(f"{encode(row)}\n")
                count += 1
            print(encode({"rows": count}), file=lines)
            total += count
    return total


class Reader:
    """Reads a backup file, whether it is still gzipped or not."""

    def __init__(self, file: io.BufferedReader) -> None:
        is_zipped = file.peek(2).startswith(GZIP_START)
        self._file = gzip.GzipFile(fileobj=file) if is_zipped else file
        self._number = 0
        try:
            fields = self._next()
            version = fields.pop("fairhand_backup")
            if version != FORMAT["fairhand_backup"]:
                raise LookupError
            self.header = Header(**fields | {"migrations": [*map(tuple, fields["migrations"])]})
        except (BackupError, LookupError, TypeError, AttributeError):
            raise BackupError("That is not a backup that this Fairhand can read.") from None

    def contents(self, expected: dict[str, Table]) -> Iterator[tuple[Table, Iterator[Row]]]:
        """Yields each table with its rows.

        Read all of a table's rows before asking for the next.
        """
        unread = dict(expected)
        while (heading := self._next()) is not None:
            name = str(heading.get("table")) if isinstance(heading, dict) else ""
            table = unread.pop(name, None)
            if table is None or not _has_columns(heading, table):
                raise self._damaged("a table's heading is wrong")
            yield table, self._rows(table, heading["columns"])
        if unread:
            raise self._damaged(f"it ends before {min(unread)}")

    def _rows(self, table: Table, names: list[str]) -> Iterator[Row]:
        fields = [(field, names.index(field.attname)) for field in tables.columns(table)]
        count = 0
        while isinstance(row := self._next(), list):
            count += 1
            try:
                yield [field.to_python(row[place]) for field, place in fields]
            except (ValidationError, IndexError, TypeError):
                raise self._damaged("a row does not fit its table") from None
        if row != {"rows": count}:
            raise self._damaged(f"{table._meta.db_table} has the wrong number of rows")

    def _next(self) -> Any:
        """The next line that is not blank, or None at the end."""
        try:
            while line := self._file.readline(LONGEST_LINE):
                self._number += 1
                if line.strip():
                    return json.loads(line)
        except (OSError, EOFError, zlib.error, ValueError, RecursionError):
            raise self._damaged("it is cut short or altered") from None
        return None

    def _damaged(self, how: str) -> BackupError:
        return BackupError(f"The backup is damaged near line {self._number:,}: {how}.")


def _has_columns(heading: dict[str, Any], table: Table) -> bool:
    names, wanted = heading.get("columns"), tables.column_names(table)
    return isinstance(names, list) and sorted(map(str, names)) == sorted(wanted)


def _as_text(value: object) -> str:
    """Turns a value that JSON lacks into the text that its field's `to_python` reads back."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
