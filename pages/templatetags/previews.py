"""What a chat app shows for a link."""

from django import template
from django.conf import settings
from django.template.context import Context
from django.templatetags.static import static

from engine.catalog import GAMES
from games.links import shareable_origin
from games.models import Match

register = template.Library()


@register.inclusion_tag("parts/preview.html", takes_context=True)
def preview(context: Context, title: str, description: str, game: str = "") -> dict[str, str]:
    request = context.get("request")
    if request is None:  # Django renders the 500 page without a request.
        return {}
    picture = f"previews/{game}.jpg"
    if not (settings.ASSETS_DIR / "static" / picture).exists():
        picture = f"previews/{next(iter(GAMES))}.jpg"
    origin = shareable_origin(request).url
    return {"title": title, "description": description, "picture": origin + static(picture)}


@register.filter
def invitation(match: Match) -> str:
    game = match.rule_book.title
    if match.ending:
        return f"A finished match of {game}" if match.dealt_at else f"A closed table of {game}"
    if match.is_ring:
        return f"Join a ring game of {game}"
    if match.dealt_at:
        return f"Watch a match of {game}"
    first = match.seats.filter(bot="").select_related("user").first()
    return f"Play {game} with {first.user.name}" if first else f"Play {game}"


@register.filter
def terms(match: Match) -> str:
    rated = "Rated" if match.rated else "Not rated"
    facts = [f"{match.seat_count} seats", *match.rules_in_words()[:1], rated]
    return f"{' · '.join(facts)}. Free, with no account, and every deal can be checked."
