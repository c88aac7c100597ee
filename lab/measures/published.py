"""Crazy Eights beside the figures that others have published for the same bots."""

from collections import Counter
from typing import NamedTuple

from engine.catalog import GAMES
from engine.chance import Mulberry32
from engine.eights.view import EightsView
from engine.game import Bot, View
from engine.match import start_match
from engine.quickdeal import QuickDeal, quick_key
from engine.shapes import Json
from lab.experiment import Experiment
from lab.findings import findings
from lab.reports.tables import NUMBER, PERCENT, Report, Row, Table
from lab.simulation import Run

HANDS = 400_000
MATCHES = 100_000
WATCHED_SHARE = 10
"""Counting playable cards runs in slow Python, so it plays this many times fewer hands."""


class Figure(NamedTuple):
    label: str
    here: float
    published: float
    style: str = PERCENT


class Watcher(Bot):
    """Plays as `medium`, and counts its playable cards at the start of each turn."""

    def __init__(self) -> None:
        super().__init__("watcher", 0, "")
        self.turns: Counter[int] = Counter()

    def choose(self, view: View, chance: Mulberry32) -> int:
        if isinstance(view, EightsView) and view.showing.drawn == 0:
            self.turns[int(view.playable()).bit_count()] += 1
        return GAMES["eights"].bot("medium").choose(view, chance)


def figures(run: Run, hands: int = HANDS, matches: int = MATCHES) -> list[Figure]:
    def play(experiment: Experiment) -> Json:
        return findings(experiment, run(experiment))

    found = []
    for draw, turns, recycled, blocked in ("until", 32.6, 0.23, 0.044), (1, 22.6, 0.008, 0):
        here = play(Experiment("eights", ["medium"] * 2, hands, rules={"draw": draw}))
        before_the_last = here["turns_per_hand"] - (1 - here["blocked_share"])
        found += [
            Figure(f"draw={draw}: turns, but the winning one", before_the_last, turns, ".1f"),
            Figure(f"draw={draw}: hands with a recycle", here["recycled_share"], recycled),
            Figure(f"draw={draw}: blocked hands", here["blocked_share"], blocked),
        ]
    found += _turn_figures(hands // WATCHED_SHARE)
    for label, bots, published in [
        ("medium against easy", "medium easy", 0.711),
        ("hard against medium", "hard medium", 0.502),
        ("hard against three of medium", "hard medium medium medium", 0.278),
    ]:
        here = play(Experiment("eights", bots.split(), matches, whole_matches=True))
        found.append(Figure(f"matches won by {label}", here["bots"][0]["win_share"], published))
    return found


def _turn_figures(hands: int) -> list[Figure]:
    game, watcher, key = GAMES["eights"], Watcher(), quick_key("0")
    for index in range(hands):
        start_match(game, game.rules({}), 2, QuickDeal(key, index)).play_out([watcher, watcher])
    turns = watcher.turns
    others = turns.total() - turns[0]
    playable = sum(cards * times for cards, times in turns.items()) / others
    return [
        Figure("turns that start with nothing playable", turns[0] / turns.total(), 0.273),
        Figure("playable cards in the other turns", playable, 2.15, NUMBER),
        Figure("those turns with exactly one", turns[1] / others, 0.395),
    ]


def measure(run: Run) -> dict[str, Report]:
    styled: dict[str, list[Row]] = {}
    for each in figures(run):
        remark = f"published: {each.published:{each.style}}"
        style = PERCENT if each.style == PERCENT else NUMBER
        styled.setdefault(style, []).append(Row(each.label, each.here, remark=remark))
    tables = [Table("Counts", styled[NUMBER], NUMBER), Table("Shares", styled[PERCENT])]
    method = f"Two medium bots unless stated: {HANDS:,} hands, or {MATCHES:,} matches to 100."
    return {"eights": Report("Crazy Eights beside published figures", tables, [method])}
