from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error as DatabaseError

from common.database import is_postgres
from common.locks import one_process_at_a_time
from ops.backups import moving
from ops.backups.tables import BackupError


class Command(BaseCommand):
    help = "Moves a stopped embedded site, with its open matches, to the database in DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if not is_postgres():
            raise CommandError("Set DATABASE_URL to a new, empty Postgres database.")
        try:
            with one_process_at_a_time("prepare"):
                kept = moving.move(settings.SQLITE_FILE)
        except (BackupError, DatabaseError) as error:
            # Later lines of the error can contain a row's secrets.
            cause = str(error).partition("\n")[0]
            raise CommandError(f"Nothing was moved. {cause}") from None
        call_command("prepare", stdout=self.stdout)
        self.stdout.write(f"The site is now in Postgres. The old database is kept as {kept}.")
        self.stdout.write("Start it with this DATABASE_URL and the same secret key.")
