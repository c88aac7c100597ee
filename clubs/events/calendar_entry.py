"""An event as an iCalendar entry."""

from datetime import UTC, datetime, timedelta

import icalendar

from clubs.events.formats import format_of
from clubs.events.models import Event
from common.refusals import RefusedError

ZONE_YEARS = timedelta(days=5 * 366)
"""How far ahead the entry lists the changes of the clocks."""
ROUND_MINUTES = 20
FREEZE_OUT_LEVELS = 15


def entry_for(event: Event, url: str) -> bytes:
    start = event.local_start
    if start is None:
        raise RefusedError("illegal", "This event has no set time. Its organiser starts it.", 409)
    entry = icalendar.Event()
    # Every week has the same id, so that adding a later week's entry replaces the first.
    entry.add("uid", f"{event.series}@fairhand")
    entry.add("dtstamp", datetime.now(UTC))
    entry.add("summary", event.name)
    entry.add("description", f"{event.rule_book.title}. {format_of(event).plan_in_words()} {url}")
    entry.add("url", url)
    entry.add("dtstart", start if event.weekly else start.astimezone(UTC))
    entry.add("duration", _usual_length(event))
    if event.weekly:
        entry.add("rrule", {"freq": "weekly"})
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Fairhand//Events//EN")
    calendar.add_component(entry)
    first_day = start.date() - timedelta(days=1)
    calendar.add_missing_timezones(first_day, first_day + ZONE_YEARS)
    return bytes(calendar.to_ical())


def _usual_length(event: Event) -> timedelta:
    if event.format == Event.Format.ROUNDS:
        return timedelta(minutes=ROUND_MINUTES * (event.rounds + event.final_table))
    minutes = event.minutes * (FREEZE_OUT_LEVELS if event.is_freeze_out else 1)
    return timedelta(minutes=max(1, round(minutes)))
