"""How quickly a table's bots move. Each person may ask, and the slowest wish is met."""

from django.conf import settings

from engine.errors import MalformedError
from table.draft import Draft
from table.events import Kind, Player
from table.seating import seat_of
from table.state import Table

# At half the usual pause a person still has over a second to call or to catch.
QUICKEST, SLOWEST = 50, 200


def ask(draft: Draft, player: Player, percent: int) -> None:
    if not QUICKEST <= percent <= SLOWEST:
        raise MalformedError(f"`percent` is from {QUICKEST} to {SLOWEST}.")
    seat = seat_of(draft.table, player)
    if not draft.table.ending and draft.table.chairs[seat].pace != percent:
        draft.add(Kind.PACE, seat, str(percent))


def beat(table: Table) -> float:
    """The seconds of a bot's ordinary pause."""
    percent = max((table.chairs[seat].pace for seat in table.in_own_hands), default=100)
    return float(settings.BOT_DELAY) * percent / 100
