"""How many times fewer hands `simulate --adjusted` needs for the same interval, and its cost."""

import argparse

from engine.luck.meter import PLAYOUTS
from lab.experiment import Experiment
from lab.findings import findings
from lab.jobs import final_totals

TABLES = [
    "holdem:hard,medium:2",
    "holdem:hard,medium:1",
    "holdem:easy,medium:1",
    "holdem:expert,medium:0",
    "holdem:easy,medium:0",
    "eights:easy,medium:2",
    "eights:easy,medium:1",
    "eights:hard,medium:1",
    "eights:expert,medium:0",
    "eights:easy,medium:0",
    "last-card:random,baseline:2",
    "last-card:random,baseline:1",
    "last-card:expert,baseline:0",
    "last-card:random,baseline:0",
]
"""The number says how many of the first bots are treated as people. `simulate` uses 0."""


def measure(table: str, hands: int, playouts: int) -> str:
    game, bots, people = table.split(":")
    experiment = Experiment(
        game, bots.split(","), hands, luck_playouts=playouts, people=int(people)
    )
    found = findings(experiment, final_totals(experiment))
    margins = [found["bots"][0][name] for name in ("margin", "adjusted_margin")]
    plain, adjusted = (each["interval"][1] - each["mean"] for each in margins)
    cells = [
        table,
        f"{margins[0]['mean']:+.1f} ± {plain:.1f}",
        f"{margins[1]['mean']:+.1f} ± {adjusted:.1f}",
        f"{(plain / adjusted) ** 2:.1f}",
        f"{1000 * found['cpu_seconds'] / found['hands']:.0f} ms",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES, metavar="GAME:BOT,BOT:PEOPLE")
    parser.add_argument("--hands", type=int, default=600)
    parser.add_argument("--playouts", type=int, default=PLAYOUTS)
    options = parser.parse_args()
    print("| Table | As played | Adjusted | Times fewer hands | CPU for a hand |")
    for table in options.tables:
        print(measure(table, options.hands, options.playouts), flush=True)


if __name__ == "__main__":
    main()
