"""How quickly a table's bots move. Each person may ask, and the slowest wish is met."""

from engine.errors import MalformedError
from table.draft import Draft
from table.events import PaceAsked, Player
from table.seating import seat_of
from table.state import Table

# At half the usual pause a person still has over a second to call or to catch.
QUICKEST, SLOWEST = 50, 200


def ask(draft: Draft, player: Player, percent: int) -> None:
    if not QUICKEST <= percent <= SLOWEST:
        raise MalformedError(f"`percent` is from {QUICKEST} to {SLOWEST}.")
    seat = seat_of(draft.table, player)
    if not draft.table.ending and draft.table.chairs[seat].pace != percent:
        draft.add(PaceAsked(seat, percent))


def usual_pause(table: Table) -> float:
    """The seconds of a bot's ordinary pause."""
    percent = max((table.chairs[seat].pace for seat in table.active_people), default=100)
    return table.terms.time_control.bot_pause * percent / 100
