"""What the result sheet of an event's table says and offers, in place of a rematch."""

from accounts.models import User
from clubs.events import standings
from clubs.events.models import Entrant, Event
from games.models import Match
from games.sources import Button, Sheet


def sheet(match: Match, viewer: User | None) -> Sheet:
    event = Event.objects.filter(pairings__match=match).first()
    if event is None:
        return {"notes": [], "buttons": []}
    buttons: list[Button] = [{"label": "Standings", "kind": "link", "to": event.get_absolute_url()}]
    entrant = event.entrants.filter(user=viewer).first() if viewer else None
    if table := standings.table_of(viewer, event):
        buttons.insert(0, {"label": "Next table", "kind": "link", "to": f"/t/{table}"})
    found: Sheet = {"notes": [_what_next(event, entrant)] if entrant else [], "buttons": buttons}
    if event.is_freeze_out:
        found["verdict"] = "Verified by replay. A freeze-out counts once, by final place."
    return found


def rated_as(match: Match) -> str:
    """A freeze-out's table is never rated itself, but saying only that would mislead."""
    event = Event.objects.filter(pairings__match=match, casual=False, bots=False).first()
    return "Rated by final place" if event and event.is_freeze_out else ""


def _what_next(event: Event, entrant: Entrant) -> str:
    if event.is_finished:
        return f"{event.name} has finished."
    if entrant.out_at or entrant.state == Entrant.State.REMOVED:
        return f"You are out of {event.name}."
    if entrant.state != Entrant.State.PLAYING:
        return f"You are sitting out of {event.name}. You can come back from the standings."
    if event.paused_at:
        return "The organiser has paused the event. You will be taken to your next table."
    return "If there is another table for you, you will be taken to it."
