"""The site's navigation, which is in the top bar on a wide screen and at the foot of a phone's."""

from typing import Any, NamedTuple

from django import template
from django.template import Context
from django.urls import reverse

register = template.Library()


class Section(NamedTuple):
    label: str
    icon: str
    route: str
    paths: tuple[str, ...]
    """The first step of each address that belongs to it."""


SECTIONS = (
    Section("Play", "play", "home", ("", "play", "join")),
    Section("Daily", "daily", "daily", ("daily",)),
    Section("Ladder", "ladder", "ladder", ("ladder",)),
    Section("Puzzles", "puzzles", "puzzles", ("puzzles",)),
    Section("Events", "events", "clubs", ("events", "clubs")),
)


@register.inclusion_tag("parts/navigation.html", takes_context=True)
def navigation(context: Context) -> dict[str, Any]:
    """Its links keep the game that the page is about."""
    request, game = context.get("request"), getattr(context.get("game"), "name", "")
    here = request.path.split("/")[1] if request else None
    query = f"?game={game}" if game else ""
    return {
        "sections": [(each, reverse(each.route) + query, here in each.paths) for each in SECTIONS],
        "game": game,
        "query": query,
    }
