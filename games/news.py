"""What processes tell each other of a commit: "room R is at N", and the moves that led there."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from common import bus
from engine.shapes import Json
from table.draft import Draft
from table.events import Dealt, Entry, Moved, Readied

TOPIC = "rooms"
CARRIED = {Moved.kind, Readied.kind, Dealt.kind}
"""These hold no secret and name no user. For any other event, the listener reads the log."""


class Progress(NamedTuple):
    match_id: str
    position: int
    entries: list[Entry]
    """The last ones before `position`. There may be none."""


def announce(stored: Iterable[Draft]) -> None:
    bus.publish(TOPIC, of(stored))


def of(stored: Iterable[Draft]) -> Json:
    return {d.table.terms.id: [d.table.position, *_carried(d)] for d in stored}


def read(news: Json, wanted: Iterable[str]) -> Iterator[Progress]:
    for match_id in wanted:
        position, *entries = news[match_id]
        yield Progress(match_id, position, [Entry(*entry) for entry in entries])


def _carried(draft: Draft) -> list[list[object]]:
    entries = draft.entries()
    return [list(e[:4]) for e in entries] if all(e.kind in CARRIED for e in entries) else []
