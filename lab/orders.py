"""A batch of a simulation as JSON, so that another machine can play it."""

import hashlib
from dataclasses import asdict, astuple
from functools import cache
from pathlib import Path

from engine.errors import MalformedError
from engine.shapes import Json
from lab.experiment import Experiment
from lab.own_bots import OwnBot
from lab.simulation import Totals, play_deals


def order_for(experiment: Experiment, deals: range) -> Json:
    if experiment.records or any(isinstance(bot, OwnBot) for bot in experiment.players()):
        raise MalformedError("Workers have none of your files, so no bots of yours or records.")
    return {
        "code": _code_mark(),
        "experiment": asdict(experiment),
        "deals": [deals.start, deals.stop],
    }


def fill(order: Json) -> Json:
    """Plays the batch. `totals_of` reads the answer."""
    if order["code"] != _code_mark():
        raise MalformedError("A worker runs another version of Fairhand, so results could differ.")
    fields = order["experiment"]
    # Checked before `Experiment` is made, since that would run a file that a bot's name points to.
    if fields["records"] or any(":" in name for name in fields["bots"]):
        raise MalformedError("A worker plays only the site's own bots, and writes no records.")
    deals, sums, products, census, seconds = astuple(
        play_deals(Experiment(**fields), range(*order["deals"]))
    )
    return {"totals": [deals, sums, products, list(census.items()), seconds]}


def totals_of(answer: Json) -> Totals:
    deals, sums, products, census, seconds = answer["totals"]
    return Totals(deals, sums, products, {tuple(key): row for key, row in census}, seconds)


@cache
def _code_mark() -> str:
    root = Path(__file__).parents[1]
    sources = sorted([*root.glob("engine/**/*.py"), root / "lab/simulation.py"])
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
