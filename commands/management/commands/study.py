from argparse import ArgumentParser
from functools import partial
from typing import Any

from commands import reporting
from commands.base import NoDatabaseCommand
from lab.results import report_json
from lab.studies import HANDS, STUDIES, find_study, run_study


class Command(NoDatabaseCommand):
    help = "Tests a hypothesis about Last Card. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help=", ".join(STUDIES))
        parser.add_argument("--hands", type=int, default=HANDS, help="at each size of table")
        parser.add_argument("--matches", type=int, help="likewise; by default one for 20 hands")
        reporting.add_report_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        run = partial(reporting.run_to_the_end, jobs=options["jobs"], on_workers=options["workers"])
        study = find_study(options["name"])
        reporting.check_report_files(options)
        report = run_study(study, run, options["hands"], options["seed"], options["matches"])
        self.stdout.write(reporting.write_report(report_json(report), report, options))
