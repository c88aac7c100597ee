import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from commands.base import NoDatabaseCommand
from engine.catalog import find_game
from engine.shapes import as_whole_between
from lab.puzzles import shipped
from lab.puzzles.checking import check_puzzles
from lab.puzzles.games import KINDS
from lab.puzzles.making import find_puzzles

MOST_PUZZLES = 2000


class Command(NoDatabaseCommand):
    help = "Makes the shipped puzzles, or checks them on fresh deals. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", type=str.lower, choices=["make", "check"])
        parser.add_argument("games", nargs="*", help=f"{', '.join(KINDS)}; by default all")
        parser.add_argument("--count", type=int, default=shipped.COUNT, help="for each game")
        parser.add_argument("--seed", default=shipped.SEED)
        parser.add_argument("--to", type=Path, default=shipped.FOLDER, help="where `make` writes")

    def handle(self, *args: Any, **options: Any) -> None:
        count = as_whole_between(options["count"], "--count", 1, MOST_PUZZLES)
        games = [find_game(name) for name in options["games"] or KINDS]
        for game in games:
            if game.name not in KINDS:
                raise CommandError(f"{game.title} has no puzzles. These do: {', '.join(KINDS)}.")
        for game in games:
            if options["action"] == "make":
                puzzles = find_puzzles(game, count, options["seed"])
                self.stdout.write(f"Wrote {shipped.save(game.name, puzzles, options['to'])}")
            else:
                some = list(shipped.puzzles_of(game.name).values())[:count]
                report = {"game": game.name} | check_puzzles(some, options["seed"])
                self.stdout.write(json.dumps(report))
