"""The lists of events that pages show."""

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from clubs.events import schedule
from clubs.events.models import Event
from clubs.membership import access as clubs
from clubs.membership.models import Club

MOST_COMING, MOST_PAST = 50, 10


def of_club(club: Club) -> dict[str, object]:
    return {"coming": _coming(club.events.all()), "past": _past(club.events.all())}


def for_visitor(user: User | None) -> dict[str, object]:
    own = of_user(user) if user else Event.objects.none()
    return {
        "coming": _coming(own),
        "past": _past(own),
        "daily": schedule.daily_arena(timezone.now()),
        "public_events": _coming(public().exclude(pk__in=own)),
    }


def next_event(user: User | None) -> Event:
    """The visitor's own event that is in play, or else whichever starts first of their own events,
    public clubs' events and the daily arena. It takes one query."""
    now = timezone.now()
    daily = schedule.daily_arena(now)
    own = Q(pk__in=of_user(user) if user else [])
    is_coming = Q(status=Event.Status.OPEN, starts_at__gt=now, starts_at__lt=daily.starts_at)
    is_running = Q(status=Event.Status.RUNNING)
    events = Event.objects.filter((own & is_running) | ((own | Q(pk__in=public())) & is_coming))
    return events.order_by("-status", "starts_at").first() or daily


def of_user(user: User) -> QuerySet[Event]:
    """The events of their clubs, and any other that they have entered or organise."""
    is_own = Q(organiser=user) | Q(pk__in=user.entries.values("event"))
    return Event.objects.filter(Q(club__in=clubs.clubs_of(user)) | (Q(club=None) & is_own))


def public() -> QuerySet[Event]:
    return Event.objects.filter(club__in=clubs.listed_clubs())


def _coming(events: QuerySet[Event]) -> list[Event]:
    """Those that are running come first."""
    unfinished = events.exclude(status=Event.Status.FINISHED).select_related("club")
    return list(unfinished.order_by("-status", F("starts_at").asc(nulls_first=True))[:MOST_COMING])


def _past(events: QuerySet[Event]) -> list[Event]:
    played = events.filter(status=Event.Status.FINISHED, stage__gt=0).select_related("club")
    return list(played.order_by("-finished_at")[:MOST_PAST])
