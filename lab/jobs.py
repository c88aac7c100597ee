"""Spreads a simulation over processes, a batch of deals at a time."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from engine.catalog import find_game
from engine.luck.meter import stand_in
from engine.luck.mimic import Mimic
from engine.shapes import as_whole_between
from lab.experiment import Experiment
from lab.simulation import Totals, hands_in_a_deal, play_deals

MOST_JOBS = 1024
HANDS_IN_A_BATCH = 10_000
REFEREED_HANDS_IN_A_BATCH = 200
HANDS_TO_LEARN_FROM = 500
FEWEST_BATCHES = 64
"""A short run is still split this many ways, so that it uses every core and shows progress."""


def running_totals(experiment: Experiment, jobs: int) -> Iterator[Totals]:
    """The totals so far, after each batch. They are the same for any number of jobs."""
    as_whole_between(jobs, "The number of jobs", 1, MOST_JOBS)
    spans, play = batches(experiment), partial(play_deals, experiment)
    if jobs == 1:
        yield from accumulate(map(play, spans), Totals.plus)
        return
    # The children ignore Ctrl-C. The parent handles it, and reports the totals so far.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from accumulate(pool.imap(play, spans), Totals.plus)


def final_totals(experiment: Experiment, jobs: int = 1) -> Totals:
    return deque(running_totals(experiment, jobs), maxlen=1)[0]


def batches(experiment: Experiment) -> Iterator[range]:
    """The numbers of the deals in each batch. They depend on the experiment alone."""
    size, deals = _batch_size(experiment), experiment.deals
    return (range(start, min(deals, start + size)) for start in range(0, deals, size))


def _batch_size(experiment: Experiment) -> int:
    if experiment.luck_playouts and isinstance(stand_in(find_game(experiment.game)), Mimic):
        # A stand-in that learns starts again with each batch.
        return max(1, HANDS_TO_LEARN_FROM // hands_in_a_deal(experiment))
    if any(bot.searches for bot in experiment.players()):
        return 1
    hands = REFEREED_HANDS_IN_A_BATCH if experiment.needs_a_referee() else HANDS_IN_A_BATCH
    return max(1, min(hands // hands_in_a_deal(experiment), experiment.deals // FEWEST_BATCHES))
