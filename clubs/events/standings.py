"""An event's standings and a player's own table, as routes and pages give them."""

from django.db.models import QuerySet

from accounts.models import User
from clubs.events.formats import format_of
from clubs.events.models import Entrant, Event
from engine.shapes import Json


def rows(event: Event) -> list[Json]:
    playing = format_of(event)
    return [
        {
            "place": place,
            "user_id": entrant.user_id,
            "name": entrant.user.name,
            "kind": entrant.user.label,
            "points": _plain(entrant.points),
            "state": "out" if entrant.out_at and not entrant.has_gone else entrant.state,
            "sheet": [_plain(points) for points in entrant.sheet],
            "streak": entrant.streak,
            **{column: getattr(entrant, column) for column in playing.columns},
        }
        for place, entrant in playing.ranked()
    ]


def seated(user: User) -> QuerySet[Entrant]:
    """The user's entries in which they have a table to be at now."""
    entries = user.entries.filter(pairing__match__ending="", out_at=None)
    return entries.exclude(state=Entrant.State.REMOVED)


def table_of(user: User | None, event: Event) -> str | None:
    if user is None:
        return None
    return seated(user).filter(event=event).values_list("pairing__match", flat=True).first()


def _plain(points: float) -> float:
    """12, and not 12.0."""
    return int(points) if points == int(points) else points
