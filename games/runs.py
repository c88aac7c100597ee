"""Runs: one person against bots, for as many hands as they like."""

from dataclasses import replace

from accounts.models import User
from engine.errors import MalformedError
from engine.game import Game
from engine.rules import Rules
from games import store
from games.models import Match
from games.rooms import Plan
from table.playing import wind_up_run


def as_run(plan: Plan) -> Plan:
    game = plan.game
    run = replace(plan, rules=game.run_rules(plan.rules))
    if not run.is_run:
        fewest, most = game.run_bots[0], game.run_bots[-1]
        raise MalformedError(f"A run of {game.title} is against {fewest} to {most} bots.")
    return run


def unfinished(user: User, game: Game, rules: Rules, bots: list[str]) -> list[Match]:
    """The user's dealt and open runs on these terms, which are those of one score board."""
    open_runs = Match.objects.open().seating(user).filter(is_run=True, game=game.name)
    return [
        match
        for match in open_runs.exclude(dealt_at=None).prefetch_related("seats")
        if game.run_ruleset(game.rules(match.rules)) == game.run_ruleset(rules)
        and _bots_of(match) == sorted(bots)
    ]


def wind_up_others(run: Match) -> None:
    """Stops the runs that were open beside this one, so that a bad one cannot be left out."""
    game = run.rule_book
    player = run.seats.get(bot="").user
    for other in unfinished(player, game, game.rules(run.rules), _bots_of(run)):
        if other.dealt_at and run.finished_at and other.dealt_at < run.finished_at:
            store.act(other.pk, wind_up_run)


def _bots_of(match: Match) -> list[str]:
    return sorted(seat.bot for seat in match.seats.all() if seat.bot)
