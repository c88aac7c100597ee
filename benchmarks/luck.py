"""How many times fewer hands `simulate --adjusted` needs for the same interval, and its cost."""

import argparse

from engine.luck.meter import PLAYOUTS
from lab.experiment import Experiment
from lab.findings import findings
from lab.jobs import final_totals

TABLES = [
    "eights:easy,medium",
    "eights:hard,medium",
    "eights:expert,medium",
    "last-card:random,baseline",
    "last-card:expert,baseline",
    "holdem:easy,medium",
    "holdem:expert,medium",
]


def measure(table: str, hands: int, playouts: int) -> str:
    game, _, bots = table.partition(":")
    experiment = Experiment(game, bots.split(","), hands, luck_playouts=playouts, people=1)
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
    parser.add_argument("tables", nargs="*", default=TABLES, metavar="GAME:BOT,BOT")
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--playouts", type=int, default=PLAYOUTS)
    options = parser.parse_args()
    print("| Table | As played | Adjusted | Times fewer hands | CPU for a hand |")
    for table in options.tables:
        print(measure(table, options.hands, options.playouts), flush=True)


if __name__ == "__main__":
    main()
