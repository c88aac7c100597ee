"""Making and finding each day's deal."""

from datetime import date
from typing import NamedTuple

from common.refusals import RefusedError
from engine.fairdeal import digest
from engine.game import Game
from games import store
from games.models import Match
from training.daily.models import ONE_DAY, DailyDeal, start_of, today


class Size(NamedTuple):
    hands: int = 3
    opponents: int = 1


SIZES = {"eights": Size(3, 1), "last-card": Size(4, 2), "holdem": Size(12, 2)}
"""Each takes a person about five minutes."""
STARTER_DAYS = 5
"""A new site's archive begins with this many deals, so that there is something to practise on."""


def publish(game: Game) -> tuple[DailyDeal, DailyDeal]:
    """Today's deal and tomorrow's, which are made if they do not exist yet."""
    day = today()
    if not DailyDeal.objects.filter(game=game.name).exists():
        for days_ago in range(STARTER_DAYS, 0, -1):
            _made(game, day - days_ago * ONE_DAY)
    return _made(game, day), _made(game, day + ONE_DAY)


def find_deal(game: Game, day: date | None) -> DailyDeal:
    """With no `day`, today's."""
    current = publish(game)
    if day is None:
        return current[0]
    deal = DailyDeal.objects.filter(game=game.name, date=day).first()
    if deal is None:
        why = "is not published yet" if day > today() else "does not exist on this site"
        raise RefusedError("not_found", f"The {game.title} deal for {day} {why}.", 404)
    return deal


def deal_of(match: Match) -> DailyDeal:
    """For a try or for practice."""
    return DailyDeal.objects.get(commitment=match.commitment)


def _made(game: Game, day: date) -> DailyDeal:
    if deal := DailyDeal.objects.filter(game=game.name, date=day).first():
        return deal
    size, master = SIZES.get(game.name, Size()), store.new_master()
    # With no target, and at Hold'em a fresh stack for each hand, no hand depends on an earlier one.
    rules = game.rules(game.run_rules(game.rules({})) | {"hands": size.hands})
    bot = game.bots.get("hard", game.usual_bot)
    fields = {
        "engine": game.engine_version,
        "rules": game.changed_rules(rules),
        "bots": [bot.label] * max(size.opponents, game.min_seats - 1),
        "master": master,
        "commitment": digest(master),
        "ends_at": start_of(day + ONE_DAY),
    }
    return DailyDeal.objects.get_or_create(game=game.name, date=day, defaults=fields)[0]
