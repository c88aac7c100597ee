from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management import CommandError

from commands import reporting
from commands.base import NoDatabaseCommand
from engine.errors import quoted
from lab import results
from lab.measures import MEASURES
from lab.reports.text import as_text


class Command(NoDatabaseCommand):
    help = "Makes the result files behind the Lab page and the rules pages. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", help=f"{', '.join(MEASURES)}; by default all")
        reporting.add_jobs_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        names = [name.strip().lower() for name in options["names"]] or list(MEASURES)
        for name in set(names) - set(MEASURES):
            raise CommandError(f"Unknown result {quoted(name)}. They are {', '.join(MEASURES)}.")
        for name in names:
            reports = MEASURES[name](partial(reporting.run_to_the_end, jobs=options["jobs"]))
            self.stdout.write("\n\n".join(map(as_text, reports.values())))
            self.stdout.write(f"\nWrote {results.save(name, reports)}\n\n")
