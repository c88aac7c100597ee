"""Who may see an event, and who may run it."""

from accounts.models import User
from clubs.events.models import Event
from clubs.membership import access as clubs
from common.refusals import RefusedError


def find_event(event_id: str, user: User | None, invite: str = "") -> Event:
    """A club's event is as private as the club. Any other is open to whoever has its link."""
    events = Event.objects.select_related("club")
    event = events.filter(pk=event_id).first() if event_id.isalnum() else None
    if event is None or not (
        event.club is None
        or clubs.may_see(user, event.club)
        or clubs.is_invited(event.club, invite)
    ):
        message = "There is no such event, or it is private. Ask its organiser for the link."
        raise RefusedError("not_found", message, 404)
    return event


def organises(user: User | None, event: Event) -> bool:
    if event.club_id:
        return clubs.role_of(user, event.club_id) == clubs.Role.ORGANISER
    return user is not None and user.pk == event.organiser_id


def check_organises(user: User, event: Event) -> None:
    if not organises(user, event):
        raise RefusedError("forbidden", "Only the event's organiser can do that.", 403)


def admits_to_table(match_id: str, user: User | None) -> bool:
    event = Event.objects.filter(pairings__match=match_id).select_related("club").first()
    return event is not None and event.club is not None and clubs.may_see(user, event.club)
