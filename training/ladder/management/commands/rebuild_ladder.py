from typing import Any

from django.core.management import BaseCommand

from training.ladder.ledger import rebuild


class Command(BaseCommand):
    help = "Recomputes every ladder rating from the ladder's ledger. Play may go on meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Rebuilt the ladder from {rebuild():,} ledger entries.")
