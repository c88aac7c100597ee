import logging
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

from common.database import is_postgres
from common.locks import one_process_at_a_time
from moderation.moderators import moderator_group
from ops.backups import restoring
from ops.production import postgres_warnings
from pages.demo import fill

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Brings the database up to date. Several processes may run it at once."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with one_process_at_a_time("prepare"):
                call_command("migrate", interactive=False, verbosity=0)
                moderator_group()
                if restoring.is_unfinished():
                    self.stdout.write(restoring.finish())
                if settings.DEMO:
                    self.stdout.write(fill.fill_demo())
            if settings.PRODUCTION and is_postgres():
                with connection.cursor() as cursor:
                    for warning in postgres_warnings(cursor):
                        logger.warning(warning)
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from error
        finally:
            connection.close()
