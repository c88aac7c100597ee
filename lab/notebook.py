"""The simulator as one function."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.errors import MalformedError
from engine.luck.meter import PLAYOUTS
from lab.experiment import Experiment
from lab.findings import findings
from lab.jobs import final_totals
from lab.own_bots import Entrant
from lab.reports.page import as_html
from lab.reports.simulations import simulation_report
from lab.reports.text import as_text


class Findings(dict[str, Any]):
    """What `simulate --json` prints. It prints as a table, and a notebook shows it with plots."""

    def __str__(self) -> str:
        return as_text(simulation_report(self))

    def _repr_html_(self) -> str:
        # An iframe keeps the report's styles from affecting the notebook.
        page = as_html(simulation_report(self)).replace("&", "&amp;").replace('"', "&quot;")
        return f'<iframe srcdoc="{page}" width="100%" height="600" title="Findings"></iframe>'


def simulate(
    game: str,
    bots: Sequence[Entrant],
    *,
    hands: int | None = None,
    matches: int | None = None,
    rules: Mapping[str, object] | None = None,
    compare: Mapping[str, object] | None = None,
    seed: object = 0,
    jobs: int = 1,
    adjusted: bool = False,
) -> Findings:
    """Plays bots against each other, one in each seat, for a number of `hands` or of `matches`.

    A bot is the name of one of the game's own, or a function. `compare` names rules to play both
    without and with. The same `seed` gives the same result for any number of `jobs`.
    `adjusted` adds each bot's margin, as played and with the luck taken out.

    >>> found = simulate("eights", ["medium@1", "easy@1"], hands=200)
    >>> found["bots"][0]["win_share"], found["bots"][0]["verdict"]
    (0.585, 'clearly above')
    """
    if (hands is None) == (matches is None):
        raise MalformedError("Give either `hands` or `matches`.")
    games = hands or matches or 0
    playouts = PLAYOUTS if adjusted else 0
    experiment = Experiment(
        game, bots, games, hands is None, rules or {}, compare, str(seed), luck_playouts=playouts
    )
    return Findings(findings(experiment, final_totals(experiment, jobs)))
