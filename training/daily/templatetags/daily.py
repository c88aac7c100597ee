"""The daily deal on other pages."""

from django import template
from django.template.context import Context

from accounts.visitors import visitor
from engine.game import Game
from training.daily import boards
from training.daily.models import today

register = template.Library()


@register.simple_tag(takes_context=True)
def daily_status(context: Context, game: Game) -> str:
    """A short line that says whether the visitor has played today, and gives their streak."""
    words = "The same hands for everybody, one try"
    if (user := visitor(context["request"])) is None:
        return words
    dealt = user.daily_attempts.exclude(match__dealt_at=None)
    own = dealt.filter(deal__game=game.name, deal__date=today())
    ending = own.values_list("match__ending", flat=True).first()
    days = boards.streak_of(user, game.name).current
    if ending is not None:
        words = "Played today" if ending else "Finish your try before the day ends"
    elif days:
        words = "Play today to keep your streak"
    return f"{words} · {days} days in a row" if days > 1 else words
