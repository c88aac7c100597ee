"""How many times fewer hands `simulate --adjusted` needs for the same interval, and its cost."""

import argparse
import math
from functools import reduce
from statistics import pvariance

from engine.luck.meter import PLAYOUTS
from engine.shapes import Json
from lab.estimates import student_t
from lab.experiment import Experiment
from lab.findings import findings
from lab.jobs import final_totals
from lab.simulation import Totals

TABLES = [
    "eights:easy,medium:0",
    "eights:easy,medium:1",
    "eights:hard,medium:1",
    "eights:expert,medium:0",
    "eights:easy,medium:2",
    "last-card:random,baseline:0",
    "last-card:random,baseline:1",
    "last-card:tactician@1,baseline:1",
    "last-card:expert,baseline:0",
    "last-card:random,baseline:2",
    "holdem:easy,medium:0",
    "holdem:easy,medium:1",
    "holdem:medium,hard:1",
    "holdem:hard,medium:1",
    "holdem:expert,medium:0",
    "holdem:solver,hard:0",
    "holdem:hard,medium:2",
]
"""The number says how many of the first bots are treated as people, as a user's function is."""
RUNS = 8
"""The saving's interval comes from leaving out each run in turn, which is the jackknife."""
HANDS_IN_A_RUN = {"eights": 250, "last-card": 200, "holdem": 500}
SEARCHING_SHARE = 0.3
"""A table with the expert plays only this share of the hands."""


def half_widths(found: Json) -> list[float]:
    margins = [found["bots"][0][name] for name in ("margin", "adjusted_margin")]
    return [each["interval"][1] - each["mean"] for each in margins]


def log_saving(experiment: Experiment, runs: list[Totals]) -> float:
    plain, adjusted = half_widths(findings(experiment, reduce(Totals.plus, runs)))
    return 2 * math.log(plain / adjusted)


def measure(table: str, size: float, playouts: int) -> str:
    game, bots, people = table.split(":")
    hands = round(HANDS_IN_A_RUN[game] * size * (SEARCHING_SHARE if "expert" in bots else 1))
    experiments = [
        Experiment(
            game, bots.split(","), hands, seed=str(n), luck_playouts=playouts, people=int(people)
        )
        for n in range(RUNS)
    ]
    runs, experiment = list(map(final_totals, experiments)), experiments[0]
    found, saving = findings(experiment, reduce(Totals.plus, runs)), log_saving(experiment, runs)
    without_one = [log_saving(experiment, runs[:n] + runs[n + 1 :]) for n in range(RUNS)]
    reach = student_t(RUNS - 1) * math.sqrt((RUNS - 1) * pvariance(without_one))
    low, middle, high = (math.exp(saving + side * reach) for side in (-1, 0, 1))
    first, (plain, adjusted) = found["bots"][0], half_widths(found)
    cells = [
        table,
        f"{found['hands']:,}",
        f"{first['margin']['mean']:+.1f} ± {plain:.1f}",
        f"{first['adjusted_margin']['mean']:+.1f} ± {adjusted:.1f}",
        f"{middle:.1f} ({low:.1f} to {high:.1f})",
        f"{1000 * found['cpu_seconds'] / found['hands']:.0f} ms",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES, metavar="GAME:BOT,BOT:PEOPLE")
    parser.add_argument("--size", type=float, default=1, help="multiplies the number of hands")
    parser.add_argument("--playouts", type=int, default=PLAYOUTS)
    options = parser.parse_args()
    print("| Table | Hands | As played | Adjusted | Times fewer hands | CPU for a hand |")
    for table in options.tables:
        print(measure(table, options.size, options.playouts), flush=True)


if __name__ == "__main__":
    main()
