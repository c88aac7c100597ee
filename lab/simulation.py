"""Plays a batch of an experiment's deals, and adds batches up."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import zip_longest

from engine.bulk.moments import Moments
from engine.bulk.series import Adjustment, Series, columns, margin_columns, play_quick_deals
from engine.catalog import find_game
from engine.fairdeal import Deal, digest
from engine.game import Bot
from engine.quickdeal import QuickDeal, quick_key
from lab.experiment import Experiment
from lab.referee import Referee

CENSUS_HANDS = 40_000
"""Only about this many hands go into the card census. More would cost time and change nothing."""
HANDS_IN_A_MATCH = 10
"""A rough average, used to size batches and the census."""


@dataclass
class Totals:
    """Sums over deals. They are integers, so batches add up to the same totals in any order."""

    deals: int = 0
    sums: list[int] = field(default_factory=list)
    products: list[int] = field(default_factory=list)
    census: dict[tuple[int, str], list[int]] = field(default_factory=dict)
    """The census's counts, keyed by the variant's number and the count's name."""
    cpu_seconds: float = field(default=0, compare=False)

    def plus(self, other: "Totals") -> "Totals":
        names = {*self.census, *other.census}
        return Totals(
            self.deals + other.deals,
            _added(self.sums, other.sums),
            _added(self.products, other.products),
            {n: _added(self.census.get(n, []), other.census.get(n, [])) for n in names},
            self.cpu_seconds + other.cpu_seconds,
        )


Run = Callable[[Experiment], Totals]
"""Plays a whole experiment, in whatever processes its caller chooses."""


def _added(these: list[int], those: list[int]) -> list[int]:
    return [a + b for a, b in zip_longest(these, those, fillvalue=0)]


def hands_in_a_deal(experiment: Experiment) -> int:
    return len(experiment.bots) * (HANDS_IN_A_MATCH if experiment.whole_matches else 1)


def play_deals(experiment: Experiment, indexes: range) -> Totals:
    """The result depends only on the arguments, so any process may play any deals."""
    game, seats = find_game(experiment.game), len(experiment.bots)
    bots: list[Bot | None] = [*experiment.players()]
    variants = [
        Series(game, rules, bots, experiment.whole_matches, number * columns(seats))
        for number, rules in enumerate(experiment.variants())
    ]
    if indexes.start * hands_in_a_deal(experiment) < CENSUS_HANDS:
        for series in variants:
            series.census = game.census(seats)
    width = len(variants) * columns(seats)
    if experiment.luck_playouts:
        for series in variants:
            series.adjustment = Adjustment(
                game, experiment.known_players(), experiment.luck_playouts, width
            )
            width += margin_columns(seats)
    moments = Moments(width)
    started = time.process_time()
    if experiment.needs_a_referee():
        _play_refereed(experiment, variants, indexes, moments)
    else:
        play_quick_deals(variants, quick_key(experiment.seed), indexes.start, indexes.stop, moments)
    spent = time.process_time() - started
    census = {
        (number, name): counts
        for number, series in enumerate(variants)
        if series.census
        for name, counts in series.census.counts().items()
    }
    return Totals(len(indexes), moments.sums(), moments.products(), census, spent)


def _play_refereed(
    experiment: Experiment, variants: list[Series], indexes: range, moments: Moments
) -> None:
    key = quick_key(experiment.seed)
    suffixes = ["-without", "-with"] if experiment.compare else [""]
    referees = [Referee(experiment, suffix) for suffix in suffixes]
    for index in indexes:
        deal: Deal = QuickDeal(key, index)
        if experiment.records:
            deal = Deal(digest(f"{experiment.seed}:{index}"), [])
        for series, referee in zip(variants, referees, strict=True):
            referee.begin_deal(index)
            series.referee = referee.play_hand
            series.play_deal(deal, moments)
        moments.end_row()
