from django import template

from accounts.models import User
from engine.catalog import GAMES
from engine.shapes import Json

register = template.Library()


@register.inclusion_tag("puzzles/ratings.html")
def puzzle_ratings(player: User) -> Json:
    """A profile's panel. It is empty for somebody who has tried no puzzle."""
    rows = player.puzzle_ratings.filter(game__in=GAMES).order_by("game")
    return {"rows": [(GAMES[row.game], row) for row in rows]}
