"""What processes tell each other of a commit: "room R is at N", and the moves that led there."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from common import bus
from engine.shapes import Json
from table.draft import Draft
from table.events import Event, Kind

TOPIC = "rooms"
CARRIED = {kind.value: kind for kind in (Kind.MOVE, Kind.NEXT, Kind.DEAL)}
"""These hold no secret and name no user. For any other event, the listener reads the log."""


class Progress(NamedTuple):
    match_id: str
    position: int
    events: list[Event]
    """The last ones before `position`. There may be none."""


def announce(stored: Iterable[Draft]) -> None:
    bus.publish(TOPIC, of(stored))


def of(stored: Iterable[Draft]) -> Json:
    return {d.table.terms.id: [d.table.position, *_carried(d.events)] for d in stored}


def read(news: Json, wanted: Iterable[str]) -> Iterator[Progress]:
    for match_id in wanted:
        position, *events = news[match_id]
        yield Progress(match_id, position, [Event(CARRIED[kind], *rest) for kind, *rest in events])


def _carried(events: list[Event]) -> list[list[object]]:
    told: list[list[object]] = [[str(e.kind), e.at, e.seat, e.text] for e in events]
    return told if all(event.kind in CARRIED for event in events) else []
