"""Each bot against its game's usual one, over whole matches for two."""

from engine.catalog import GAMES
from engine.game import Bot, Game
from lab.experiment import Experiment
from lab.findings import WARNING, findings
from lab.reports.tables import Report, Row, Table
from lab.simulation import Run

MATCHES = {"eights": 20_000, "last-card": 20_000, "holdem": 6000}
SEARCHED_MATCHES = {"eights": 400, "last-card": 160, "holdem": 300}
"""For the expert, which plays thousands of times more slowly."""
SOLVER_MATCHES = 2000


def measure(run: Run) -> dict[str, Report]:
    return {name: _strengths(game, run) for name, game in GAMES.items()}


def pairings(game: Game) -> dict[Bot, list[Bot]]:
    """Every bot meets `medium` and the usual bot. The expert, listed last, also meets `hard`."""
    bots = sorted(game.bots.values(), key=lambda bot: bot.name == "expert")
    rivals = [game.bots.get("medium", game.usual_bot), game.usual_bot]
    pairs = {rival: [bot for bot in bots if bot is not rival] for rival in rivals}
    if "hard" in game.bots:
        pairs.setdefault(game.bots["hard"], [game.bots["expert"]])
    return pairs


def _strengths(game: Game, run: Run) -> Report:
    tables = [
        Table(
            f"Matches won against {rival.name}",
            [_row(game, bot, rival, run) for bot in bots],
            par=0.5,
        )
        for rival, bots in pairings(game).items()
    ]
    fewer = [f"{_matches(game, b):,} for {b.name}" for b in game.bots.values() if b.searches]
    method = (
        f"Two seats and the standard rules: {MATCHES[game.name]:,} matches for each bot, and "
        f"{' and '.join(fewer)}, with 95% intervals. {WARNING}"
    )
    return Report(game.title, tables, [method])


def _matches(game: Game, bot: Bot) -> int:
    if bot.name == "solver":
        return SOLVER_MATCHES
    return (SEARCHED_MATCHES if bot.searches else MATCHES)[game.name]


def _row(game: Game, bot: Bot, rival: Bot, run: Run) -> Row:
    matches = _matches(game, bot)
    experiment = Experiment(game.name, [bot.name, rival.name], matches, whole_matches=True)
    found = findings(experiment, run(experiment))["bots"][0]
    return Row(bot.name, found["win_share"], found["interval"], found["verdict"])
