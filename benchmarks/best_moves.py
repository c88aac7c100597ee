"""How often each bot chooses the best move, when it is judged as a person would be."""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.record import read_record
from lab.best_moves import tally_best_moves
from lab.experiment import Experiment
from lab.jobs import final_totals

TABLES = ["eights:expert,hard", "last-card:expert,punisher", "holdem:expert,easy"]


def rows(table: str, hands: int) -> list[str]:
    game, _, bots = table.partition(":")
    totals = {name: [0] * 4 for name in bots.split(",")}
    with TemporaryDirectory() as folder:
        final_totals(Experiment(game, list(totals), hands, records=Path(folder)))
        for path in sorted(Path(folder).iterdir()):
            written = json.loads(path.read_text())
            names = [seat.pop("bot").partition("@")[0] for seat in written["seats"]]
            for name, tally in zip(names, tally_best_moves(read_record(written)), strict=True):
                counts = vars(tally).values()
                totals[name] = [sum(pair) for pair in zip(totals[name], counts, strict=True)]
    return [
        f"| {game} | {name} | {best / all_:.0%} of {all_} | {hard_best / hard:.0%} of {hard} |"
        for name, (all_, best, hard, hard_best) in totals.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES, metavar="GAME:BOT,BOT")
    parser.add_argument("--hands", type=int, default=60)
    options = parser.parse_args()
    print("| Game | Bot | Best move | In hard decisions |")
    for table in options.tables:
        print(*rows(table, options.hands), sep="\n", flush=True)


if __name__ == "__main__":
    main()
