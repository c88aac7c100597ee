import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error as DatabaseError

from common.locks import one_process_at_a_time
from ops.backups import keys, restoring
from ops.backups.archive import Reader
from ops.backups.tables import BackupError


class Command(BaseCommand):
    help = "Fills a new database from a backup, closes unfinished matches, and voids run tokens."

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("file", nargs="?", help="from `backup`, or - for standard input")
        source.add_argument(
            "--loaded", action="store_true", help="Postgres's own tools have restored the rows"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with one_process_at_a_time("prepare"):
                if options["loaded"]:
                    restoring.mark_unfinished()
                else:
                    self.load(options["file"])
        except (BackupError, OSError, DatabaseError) as error:
            # Later lines of the error can contain a row's secrets.
            cause = str(error).partition("\n")[0]
            raise CommandError(f"Nothing was restored. {cause}") from None
        call_command("prepare", stdout=self.stdout)

    def load(self, name: str) -> None:
        piped = name == "-"
        with open(sys.stdin.fileno() if piped else Path(name).expanduser(), "rb") as file:  # noqa: PTH123
            backup = Reader(file)
            restoring.load(backup)
        header = backup.header
        self.stdout.write(f"Restored the site as it was at {header.taken_at}.")
        if warning := keys.restore_key(header.key_mark, header.generated_key):
            self.stderr.write(warning)
