"""Tells which matches have a bot that searches. Work on those is slow, and has its own queue."""

from django.db.models import Exists, OuterRef, Q

from engine.catalog import GAMES, VERSIONS
from games.models import Seat

EVERY_GAME = [*VERSIONS.values(), *GAMES.values()]
NAMES = {bot.name for game in EVERY_GAME for bot in game.bots.values() if bot.searches}


def has_experts() -> Exists:
    """A condition on matches, which `~` negates."""
    any_version = Q(*(Q(bot__startswith=f"{name}@") for name in sorted(NAMES)), _connector=Q.OR)
    return Exists(Seat.objects.filter(any_version, match=OuterRef("pk")))
