from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from commands import reporting
from commands.base import NoDatabaseCommand
from engine.luck.meter import PLAYOUTS
from engine.rules import parse_ruleset
from lab.experiment import Experiment
from lab.findings import findings
from lab.reports.simulations import simulation_report


class Command(NoDatabaseCommand):
    help = "Plays bots against bots, with the seats rotated over each deal. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game")
        parser.add_argument(
            "--bots",
            required=True,
            metavar="A,B,…",
            help="one for each seat: a name or path.py:name",
        )
        amount = parser.add_mutually_exclusive_group(required=True)
        amount.add_argument("--hands", type=int, metavar="N")
        amount.add_argument("--matches", type=int, metavar="N")
        parser.add_argument("--rule", action="append", default=[], metavar="NAME[=VALUE]")
        parser.add_argument(
            "--compare", action="append", metavar="NAME[=VALUE]", help="play with and without it"
        )
        parser.add_argument("--records", type=Path, metavar="DIR", help="uses the fair deal")
        parser.add_argument(
            "--adjusted", action="store_true", help="also give margins with the luck taken out"
        )
        reporting.add_report_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        experiment = _experiment(options)
        reporting.check_report_files(options)
        totals = reporting.run(experiment, options["jobs"], options["workers"])
        if totals.deals:
            found = findings(experiment, totals)
            self.stdout.write(reporting.write_report(found, simulation_report(found), options))
        reporting.check_finished(experiment, totals)


def _rules(given: list[str]) -> dict[str, object]:
    return parse_ruleset("+".join("".join(rule.split()) for rule in given))


def _bots(text: str) -> list[str]:
    """A path may have spaces in it. Between plain names, a space will do for a comma."""
    parts = text.split(",")
    return [name for part in parts for name in ([part.strip()] if ":" in part else part.split())]


def _experiment(options: dict[str, Any]) -> Experiment:
    whole_matches = options["matches"] is not None
    experiment = Experiment(
        game=options["game"],
        bots=_bots(options["bots"]),
        games=options["matches" if whole_matches else "hands"],
        whole_matches=whole_matches,
        rules=_rules(options["rule"]),
        compare=_rules(options["compare"]) if options["compare"] else None,
        seed=options["seed"],
        records=options["records"],
        luck_playouts=PLAYOUTS if options["adjusted"] else 0,
    )
    if experiment.records:
        experiment.records.mkdir(parents=True, exist_ok=True)
    return experiment
