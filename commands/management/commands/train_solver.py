import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

import engine
from commands.base import NoDatabaseCommand
from commands.reporting import add_jobs_option
from engine.holdem.solver.tables import DEPTHS, file_name
from engine.shapes import as_whole_between
from lab.jobs import MOST_JOBS
from lab.solver.training import BOARDS, train_all

MOST_BOARDS = 100_000_000


class Command(NoDatabaseCommand):
    help = "Trains the tables of the Hold'em bot `solver`. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", nargs="?", type=Path, default=Path("build/solver"))
        parser.add_argument(
            "--depth", type=int, action="append", choices=DEPTHS, help="by default, all of them"
        )
        parser.add_argument(
            "--boards", type=int, default=BOARDS, metavar="N", help="for each deep table"
        )
        parser.add_argument(
            "--seed", default="0", type=lambda s: s.encode(errors="replace").decode()
        )
        add_jobs_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        boards = as_whole_between(options["boards"], "--boards", 1, MOST_BOARDS)
        jobs = as_whole_between(options["jobs"], "The number of jobs", 1, MOST_JOBS)
        depths, folder = list(set(options["depth"] or DEPTHS)), options["folder"]
        folder.mkdir(parents=True, exist_ok=True)
        if not engine.COMPILED:
            print(
                "The engine is not compiled, so this is slow. See scripts/setup.", file=sys.stderr
            )
        try:
            for table in train_all(depths, boards, options["seed"], jobs):
                path = folder / file_name(table.depth)
                path.write_bytes(table.data)
                self.stdout.write(
                    f"{path}: {table.depth} big blinds, {table.nodes:,} nodes, "
                    f"{table.deals:,} deals, {len(table.data):,} bytes, {table.cpu_seconds:.0f} s"
                )
                self.stdout.flush()
        except KeyboardInterrupt:
            raise CommandError("Stopped. Any tables above are whole.", returncode=130) from None
