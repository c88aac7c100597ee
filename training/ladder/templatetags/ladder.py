"""The ladder's part of a profile."""

from django import template

from accounts.models import User
from ratings.chart import Chart, draw_chart
from ratings.queries import CHART_POINTS
from training.ladder import lists
from training.ladder.models import Entry, LadderRating

register = template.Library()


@register.inclusion_tag("ladder/profile.html")
def ladder_ratings(player: User) -> dict[str, object]:
    ratings = player.ladder_ratings.order_by("game")
    return {"panels": [(lists.ranked(rating), _chart(rating)) for rating in ratings]}


def _chart(rating: LadderRating) -> Chart:
    entries = Entry.objects.filter(user=rating.user_id, game=rating.game, counts=True)
    latest = list(entries.order_by("-number")[:CHART_POINTS])[::-1]
    start = [entry.rating_after - entry.change for entry in latest[:1]] or [rating.rating]
    return draw_chart(start + [entry.rating_after for entry in latest])
