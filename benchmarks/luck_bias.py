"""Checks that measured luck averages zero for odd players, who are nothing like their stand-ins."""

import argparse
import statistics
from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.catalog import find_game
from engine.chance import Mulberry32
from engine.game import NO_MOVE, Bot, View
from engine.luck.meter import LuckMeter
from engine.match import Match, start_match
from engine.quickdeal import QuickDeal, quick_key
from engine.shapes import Json


class Odd(Bot):
    def __init__(self, pick: Callable[[list[int], Mulberry32], int]) -> None:
        super().__init__("odd", 0, "")
        self._pick = pick

    def choose(self, view: View, chance: Mulberry32) -> int:
        legal = view.legal()
        return self._pick(legal, chance) if legal else NO_MOVE


PLAYERS = {
    "any move": Odd(lambda legal, chance: legal[chance.below(len(legal))]),
    "first move": Odd(lambda legal, chance: legal[0]),
    "second move": Odd(lambda legal, chance: legal[:2][-1]),  # In Hold'em, it always calls.
    "last move": Odd(lambda legal, chance: legal[-1]),  # In Hold'em, it always goes all-in.
}


class Trial(NamedTuple):
    game: str
    player: str
    rivals: list[str]
    rules: Json
    leaves: bool = False
    """Whether the player walks out of a hand on holding many cards, or on facing a large bet."""


WILD_RULES = dict.fromkeys(["jump-in", "seven-zero", "challenge", "no-mercy"], True)
TRIALS = [
    Trial("eights", "any move", ["medium"], {}),
    Trial("eights", "first move", ["easy", "hard"], {"draw": 1, "scoring": "penalty"}),
    Trial("eights", "first move", ["medium"], {}, leaves=True),
    Trial("last-card", "first move", ["baseline"], {}),
    Trial("last-card", "first move", ["random", "punisher"], WILD_RULES),
    Trial("holdem", "last move", ["medium"], {}),
    Trial("holdem", "second move", ["medium"], {}, leaves=True),
    Trial("holdem", "any move", ["easy", "medium"], {}),
]


def meters(trial: Trial, count: int, playouts: int, hands: int = 1) -> Iterator[LuckMeter]:
    """One for each of so many matches, which are stopped after `hands`. The player has seat 0."""
    game = find_game(trial.game)
    known: list[Bot | None] = [None, *map(game.bot, trial.rivals)]
    for index in range(count):
        deal = QuickDeal(quick_key("bias"), index)
        match = start_match(game, game.rules(trial.rules), len(known), deal)
        meter = LuckMeter(game, known, playouts)
        while True:
            while due := match.due([PLAYERS[trial.player], *known[1:]]):
                if trial.leaves and _looks_bad(match):
                    break
                match.play(*due)
            meter.add_hand(match)
            if match.over or match.number == hands or not match.hand.is_over():
                break
            match.next_hand()
        yield meter


def _looks_bad(match: Match) -> bool:
    seen = match.view(0)
    return len(seen["hand"]) > 8 or seen.get("to_call", 0) > 60


def standard_errors_from_zero(values: list[float]) -> float:
    return float(statistics.fmean(values) / statistics.stdev(values) * len(values) ** 0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1500)
    options = parser.parse_args()
    print("| Game | Player | Rivals | As played | Adjusted | Gap | Gap in the chance of winning |")
    for trial in TRIALS:
        found = list(meters(trial, options.matches, playouts=4, hands=2))
        margin = statistics.fmean(meter.margins[0] for meter in found)
        lucks = [meter.luck[0] for meter in found]
        cells = [
            trial.game + "".join(f", {rule}" for rule in trial.rules),
            trial.player + (", and leaves" if trial.leaves else ""),
            ", ".join(trial.rivals),
            f"{margin:+.1f}",
            f"{margin - statistics.fmean(lucks):+.1f}",
            f"{standard_errors_from_zero(lucks):+.1f}",
            f"{standard_errors_from_zero([meter.win_luck[0] for meter in found]):+.1f}",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
