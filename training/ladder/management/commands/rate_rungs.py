import json
from argparse import ArgumentParser
from typing import Any

from commands.base import NoDatabaseCommand
from engine.catalog import find_game
from engine.errors import MalformedError
from lab.ladder.round_robin import round_robin
from lab.ladder.rungs import BOTS, RESULTS, stored_results


class Command(NoDatabaseCommand):
    help = "Rates the ladder's bots by a round robin, and writes the results. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("games", nargs="*", help=f"{', '.join(BOTS)}; by default all")

    def handle(self, *args: Any, **options: Any) -> None:
        games = [find_game(name) for name in options["games"] or BOTS]
        for game in games:
            if game.name not in BOTS:
                raise MalformedError(f"{game.title} has no ladder.")
        for game in games:
            found = round_robin(game)
            text = json.dumps(stored_results() | {game.name: found}, indent=1)
            RESULTS.write_text(f"{text}\n", encoding="utf-8")
            ratings = ", ".join(f"{bot} {rating}" for bot, rating in found["ratings"].items())
            self.stdout.write(f"{game.title}: {ratings}")
        self.stdout.write(f"Wrote {RESULTS}")
