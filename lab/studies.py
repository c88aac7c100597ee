"""Five questions about Last Card, each put as a hypothesis that the simulator can refute.

Each is asked of single hands and of whole matches. A match is won on points, so a plan that wins
more hands can still lose it.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from engine.bulk import series
from engine.errors import MalformedError, quoted
from lab.estimates import mean, verdict
from lab.experiment import Experiment
from lab.findings import WARNING, findings
from lab.reports.tables import PERCENT, Report, Row, Table
from lab.simulation import Run, Totals

GAME = "last-card"
HANDS = 400_000
HANDS_FOR_EACH_MATCH = 20
"""Unless told otherwise, a study plays one match for this many single hands."""


class Study(NamedTuple):
    title: str
    hypothesis: str
    measure: str
    """What is plotted. The hypothesis is that it is above zero."""
    bot: str = "baseline"
    rival: str = "baseline"
    compare: Mapping[str, object] | None = None
    by_seat: bool = False
    match_measure: str = "The same, in whole matches"


STUDIES = {
    "stacking": Study(
        "Stacking",
        "Letting draw cards stack makes play last longer.",
        "Change in turns per hand with stacking",
        compare={"stack-draw-2": True, "stack-draw-4": True},
        match_measure="Change in turns per match with stacking",
    ),
    "draw-til-playable": Study(
        "Drawing until you can play",
        "Drawing until you can play makes play last longer.",
        "Change in turns per hand with drawing until you can play",
        compare={"draw-til-playable": True},
        match_measure="Change in turns per match with drawing until you can play",
    ),
    "wild-timing": Study(
        "Wild timing",
        "Saving wilds for the last three cards wins more often than spending them early.",
        "Hands won above par by one saver among spenders",
        bot="saver",
        rival="spender",
        match_measure="Matches won above par by one saver among spenders",
    ),
    "aiming": Study(
        "Aimed skips and reverses",
        "Holding skips and reverses until the next seat is low wins more often.",
        "Hands won above par by one aimer among baseline bots",
        bot="aimer@1",
        match_measure="Matches won above par by one aimer among baseline bots",
    ),
    "seat-advantage": Study(
        "Seat advantage",
        "The seat that leads wins more than its share.",
        "Hands won above par by the seat that leads",
        by_seat=True,
        match_measure="Matches won above par by the seat that leads the first hand",
    ),
}
TABLE_SIZES = (2, 3, 4, 6)


def find_study(name: str) -> Study:
    study = STUDIES.get("-".join(name.lower().replace("_", " ").split()))
    if study is None:
        raise MalformedError(f"Unknown study {quoted(name)}. They are {', '.join(STUDIES)}.")
    return study


def run_study(
    study: Study, run: Run, hands: int = HANDS, seed: str = "0", matches: int | None = None
) -> Report:
    if matches is None:
        matches = max(1, hands // HANDS_FOR_EACH_MATCH)
    style = "+.2f" if study.compare else f"+{PERCENT}"
    by_hands = [_row(study, run, seats, hands, False, seed) for seats in TABLE_SIZES]
    by_matches = [_row(study, run, seats, matches, True, seed) for seats in TABLE_SIZES]
    tables = [
        Table(study.measure, by_hands, style, par=0),
        Table(study.match_measure, by_matches, "+.1f" if study.compare else style, par=0),
    ]
    notes = [
        f"Hypothesis: {study.hypothesis}",
        f"By hands: {outcome(by_hands)}",
        f"By matches: {outcome(by_matches)}",
        f"{hands:,} hands and {matches:,} matches at each size of table, with 95% intervals. "
        + WARNING,
    ]
    return Report(study.title, tables, notes)


def _row(study: Study, run: Run, seats: int, games: int, whole_matches: bool, seed: str) -> Row:
    bots = [study.bot, *[study.rival] * (seats - 1)]
    experiment = Experiment(GAME, bots, games, whole_matches, {}, study.compare, seed)
    totals, label = run(experiment), f"{seats} seats"
    if study.compare:
        return _change_in_turns(label, totals, seats)
    found = findings(experiment, totals)
    share, par = found["seats" if study.by_seat else "bots"][0], 1 / seats
    interval = [end - par for end in share["interval"]]
    remark = f"{share['verdict']}; wins {share['win_share']:.1%}"
    return Row(label, share["win_share"] - par, interval, remark)


def _change_in_turns(label: str, totals: Totals, seats: int) -> Row:
    """The rule's effect on the turns in one hand or match. Each deal is played `seats` times."""
    without, within = (
        mean(totals, side * series.columns(seats) + series.TURNS, Fraction(1, seats))
        for side in (0, 1)
    )
    change = within.minus(without)
    judged = verdict(change.value, change.interval(), 0, totals.deals * seats)
    remark = f"{judged}; {without.value:,.1f} turns without"
    return Row(label, change.value, change.interval(), remark)


def outcome(rows: list[Row]) -> str:
    held = [row.label for row in rows if row.interval and row.interval[0] > 0]
    failed = [row.label for row in rows if row.interval and row.interval[1] < 0]
    unsettled = [row.label for row in rows if row.label not in held + failed]
    if len(held) == len(rows):
        return "It held at every size of table."
    if len(failed) == len(rows):
        return "It did not hold: the opposite is true at every size of table."
    findings_by_size = [
        ("It held with {}.", held),
        ("The opposite is true with {}.", failed),
        ("Nothing but noise shows with {}.", unsettled),
    ]
    words = [text.format(_listed(sizes)) for text, sizes in findings_by_size if sizes]
    if not held:
        words.insert(0, "It did not hold." if failed else "It is not settled.")
    return " ".join(words)


def _listed(labels: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(labels[:-1]), labels[-1]]))
