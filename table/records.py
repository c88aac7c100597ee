"""The parts of a record that come from the log.

No cards are dealt here and no move is checked, so a damaged or forged log still gives a record. The
replay of that record then names the first thing that is wrong with it.
"""

from collections.abc import Iterable

from engine.shapes import Json
from table.chairs import Chair, Chairs, chairs_after
from table.events import AttendanceEvent, Dealt, Event, LegSet, Moved, SeatEvent, Stopped


def chairs_at_the_deal(seats: int, events: Iterable[Event]) -> Chairs:
    chairs: Chairs = (Chair(),) * seats
    for event in events:
        if isinstance(event, Dealt | Moved):
            break
        # `seats` is the final number of seats, so an event that names a later one either came
        # before the host took the empty chairs away, or is damaged.
        if isinstance(event, SeatEvent) and 0 <= event.seat < seats:
            chairs = chairs_after(chairs, event, at=0)
    return chairs


def actions_and_events(events: Iterable[Event]) -> tuple[list[list[object]], list[list[object]]]:
    """A record's `actions` and `events`.

    >>> actions_and_events([Dealt(), Moved(0, "draw"), Stopped(1)])
    ([[0, 'draw']], [[1, 1, 'stop']])
    """
    actions: list[list[object]] = []
    others: list[list[object]] = []
    for event in events:
        if isinstance(event, Moved):
            actions.append([event.seat, event.move])
        elif isinstance(event, AttendanceEvent | Stopped):
            bot = [event.text] if event.text else []
            others.append([len(actions), event.seat, event.kind, *bot])
    return actions, others


def legs(events: Iterable[Event]) -> list[Json]:
    """A record's `legs`. One whose hand was never dealt is left out."""
    dealt: list[Json] = []
    waiting: list[Json] = []
    for event in events:
        if isinstance(event, LegSet):
            waiting = [dict(event.leg)]
        elif isinstance(event, Dealt):
            dealt, waiting = dealt + waiting, []
    return dealt
