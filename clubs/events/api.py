"""The routes of events."""

from typing import Annotated, Literal, NotRequired

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from ninja import Router
from typing_extensions import TypedDict

from accounts.api import Kind, Person, Who
from accounts.visitors import known_user, visitor
from clubs.events import calendar_entry, creating, entries, organising, schedule, standings
from clubs.events.access import find_event
from clubs.events.creating import NewEvent
from clubs.events.formats import format_of
from clubs.events.models import Entrant, Event
from clubs.membership.api import Complaint
from common.api import OPTIONAL_BODY, Answer, JsonBody, Made, answers_with
from common.fields import Fields, Flag, between
from common.refusals import RefusedError
from common.spreadsheets import csv_response
from games.answers import Rules
from games.links import shareable_origin
from moderation import reports
from ratings.game_field import Game

router = Router()


class Standing(Person):
    """`sheet` has the points from each table. docs/events.md explains the tie-breaks."""

    place: int
    kind: Kind
    points: float
    state: Literal["playing", "absent", "left", "removed", "out"]
    sheet: list[float]
    streak: int
    played: NotRequired[int]
    wins: NotRequired[int]
    opposition: NotRequired[float]
    final_place: NotRequired[int | None]
    chips: NotRequired[int]


class EventAnswer(Answer):
    """`table` is the room in which you should now sit. `stage` is the round, or the level of
    blinds, and `ends_at` is when the arena or that level ends. Times are in ISO 8601."""

    id: str
    url: str
    name: str
    club: str | None
    game: Game
    rules: Rules
    format: Literal["arena", "rounds", "freeze-out"]
    seats: int
    casual: bool
    bots: bool
    weekly: bool
    starts_at: str | None
    status: Literal["open", "running", "finished"]
    paused: bool
    stage: int
    extra: int
    ends_at: str | None
    table: str | None
    matches: list[str]
    standings: list[Standing]


@router.post("events", response=EventAnswer)
def create(request: HttpRequest, body: JsonBody[NewEvent]) -> HttpResponse:
    """Make an event, which you organise. You do not play unless you join."""
    return _answer(request, creating.create(known_user(request), body))


class Entry(TypedDict):
    id: str
    name: str
    table: str | None


class Entries(Answer):
    events: list[Entry]


@router.get("entries", response=Entries)
def own_entries(request: HttpRequest) -> HttpResponse:
    """The unfinished events that you have entered, each with your table. It is cheap to poll."""
    user = known_user(request)
    entered = user.entries.exclude(event__status=Event.Status.FINISHED)
    names = entered.exclude(state=Entrant.State.REMOVED).values_list("event", "event__name")
    tables = dict(standings.seated(user).values_list("event", "pairing__match"))
    events = [{"id": event, "name": name, "table": tables.get(event)} for event, name in names]
    return JsonResponse({"events": events})


@router.get("events/daily", response=EventAnswer, auth=None)
def daily(request: HttpRequest) -> HttpResponse:
    """The site's public arena: today's, or tomorrow's once today's time is up."""
    return _answer(request, schedule.stored(schedule.daily_arena(timezone.now())))


@router.get("events/{str:event_id}", response=EventAnswer, auth=None)
def details(request: HttpRequest, event_id: str) -> HttpResponse:
    """An event's status and standings, and your table."""
    return _answer(request, find_event(event_id, visitor(request)))


@router.get(
    "events/{str:event_id}/standings.csv",
    auth=None,
    url_name="standings-csv",
    openapi_extra=answers_with("text/csv"),
)
def standings_csv(request: HttpRequest, event_id: str) -> HttpResponse:
    """A header, and then one row for each player."""
    event = find_event(event_id, visitor(request))
    columns = ("place", "name", "points", *format_of(event).columns, "state")
    rows = ([row[column] for column in columns] for row in standings.rows(event))
    return csv_response("standings.csv", columns, rows)


@router.get(
    "events/{str:event_id}/calendar.ics",
    auth=None,
    url_name="event-calendar",
    openapi_extra=answers_with("text/calendar"),
)
def calendar(request: HttpRequest, event_id: str) -> HttpResponse:
    """The event as a calendar entry, which repeats if the event does."""
    event = find_event(event_id, visitor(request))
    entry = calendar_entry.entry_for(
        event, shareable_origin(request).url + event.get_absolute_url()
    )
    headers = {"Content-Disposition": 'attachment; filename="event.ics"'}
    return HttpResponse(entry, content_type="text/calendar; charset=utf-8", headers=headers)


@router.post("events/{str:event_id}/join", response=Answer)
def join(request: HttpRequest, event_id: str) -> HttpResponse:
    """Enter an event, or come back after leaving or missing a table."""
    entries.join(known_user(request), _id(request, event_id))
    return JsonResponse({})


@router.post("events/{str:event_id}/leave", response=Answer)
def leave(request: HttpRequest, event_id: str) -> HttpResponse:
    """Get no more tables. You keep your score and may join again, except in a freeze-out."""
    entries.withdraw(known_user(request), _id(request, event_id))
    return JsonResponse({})


@router.post("events/{str:event_id}/start", response=Answer)
def start(request: HttpRequest, event_id: str) -> HttpResponse:
    """For the organiser: start the event now."""
    organising.start(known_user(request), _id(request, event_id))
    return JsonResponse({})


class OnOrOff(Fields):
    on: Flag = True


@router.post("events/{str:event_id}/pause", response=Answer, openapi_extra=OPTIONAL_BODY)
def pause(request: HttpRequest, event_id: str, body: JsonBody[OnOrOff]) -> HttpResponse:
    """For the organiser: stop the clock and open no new tables, or go on."""
    organising.pause(known_user(request), _id(request, event_id), body.on)
    return JsonResponse({})


@router.post("events/{str:event_id}/bots", response=Answer, openapi_extra=OPTIONAL_BODY)
def bots(request: HttpRequest, event_id: str, body: JsonBody[OnOrOff]) -> HttpResponse:
    """For the organiser: fill empty seats with bots, or stop doing so."""
    organising.fill_with_bots(known_user(request), _id(request, event_id), body.on)
    return JsonResponse({})


class Extension(Fields):
    extra: Annotated[int, between(1, creating.MOST_MINUTES)]
    """All the minutes, or rounds, to be added to the plan, counting those added before."""


@router.post("events/{str:event_id}/extend", response=Answer)
def extend(request: HttpRequest, event_id: str, body: JsonBody[Extension]) -> HttpResponse:
    """For the organiser: lengthen an arena or a level of blinds, or add rounds."""
    organising.extend(known_user(request), _id(request, event_id), body.extra)
    return JsonResponse({})


@router.post("events/{str:event_id}/remove", response=Answer)
def remove(request: HttpRequest, event_id: str, body: JsonBody[Who]) -> HttpResponse:
    """For the organiser: take a player out of the event for good."""
    organising.remove(known_user(request), _id(request, event_id), body.find())
    return JsonResponse({})


@router.post("events/{str:event_id}/end", response=Answer)
def end(request: HttpRequest, event_id: str) -> HttpResponse:
    """For the organiser: call the event off, or finish it once the tables in play have ended."""
    organising.end(known_user(request), _id(request, event_id))
    return JsonResponse({})


@router.post("events/{str:event_id}/stop-repeating", response=Answer)
def stop_repeating(request: HttpRequest, event_id: str) -> HttpResponse:
    """For the organiser: make this the last week of a weekly event."""
    organising.stop_repeating(known_user(request), _id(request, event_id))
    return JsonResponse({})


@router.post("events/{str:event_id}/report", response=Made)
def report(request: HttpRequest, event_id: str, body: JsonBody[Complaint]) -> HttpResponse:
    """Report an event's name. The report is against whoever made the event."""
    user = known_user(request)
    event = find_event(event_id, user)
    if event.organiser is None:
        raise RefusedError("illegal", "This is the site's own event. Report a player instead.")
    text = body.about(f"the event “{event.name}”")
    return JsonResponse({"id": reports.report(user, event.organiser, text).pk})


def _id(request: HttpRequest, event_id: str) -> str:
    """The id, if the caller may see that event."""
    return find_event(event_id, visitor(request)).pk


def _answer(request: HttpRequest, event: Event) -> HttpResponse:
    copied = "id", "name", "game", "rules", "format", "seats", "casual", "bots", "weekly"
    matches = event.pairings.exclude(match=None).order_by("pk").values_list("match", flat=True)
    return JsonResponse(
        {
            **{field: getattr(event, field) for field in copied},
            "url": shareable_origin(request).url + event.get_absolute_url(),
            "club": event.club_id,
            "starts_at": event.starts_at,
            "status": event.status,
            "paused": event.paused_at is not None,
            "stage": event.stage,
            "extra": event.extra,
            "ends_at": event.ends_at,
            "table": standings.table_of(visitor(request), event),
            "matches": list(matches),
            "standings": standings.rows(event),
        }
    )
