import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error as DatabaseError

from ops.backups import archive
from ops.backups.tables import BackupError


class Command(BaseCommand):
    help = "Writes the whole site to one file, while play goes on. Keep the file secret."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a new file, or - for standard output")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if options["file"] != "-":
                rows = self.save(Path(options["file"]).expanduser())
            elif sys.stdout.isatty():
                raise BackupError("A terminal would garble it. Redirect it, with -T under Docker.")
            else:
                rows = archive.write(sys.stdout.buffer)
                sys.stdout.buffer.flush()
        except (BackupError, OSError, DatabaseError) as error:
            raise CommandError(f"No backup was made. {error}") from None
        self.stderr.write(f"Backed up {rows:,} rows.", style_func=str)

    def save(self, path: Path) -> int:
        """Writes to a temporary file and renames it, so a backup is never left half written.

        Only the file's owner can read it.
        """
        if path.exists():
            raise BackupError(f"{path} exists. Name a new file.")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                rows = archive.write(file)
                file.flush()
                os.fsync(file.fileno())
            draft.rename(path)
        return rows
