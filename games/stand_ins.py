"""When, in one hand of a replay, a bot took a person's seat or gave it back, and why."""

from collections.abc import Collection

from engine.attendance import Attendance
from engine.game import NOBODY
from engine.match import Match as Position
from engine.shapes import Json

MOST_CHANGES = 50
"""In one hand. Each needs a view, so a made-up record could cost the square of its size."""


class StandIns:
    def __init__(self, late_seats: Collection[int] = ()) -> None:
        """`late_seats` are those in which a person takes over from a bot at some time."""
        self._late_seats = late_seats
        self.changes: list[Json] = []
        """`step` is the length of the history then. `why` is null when the person is back."""
        self._reasons: dict[int, str | None] = {}

    def follow(self, position: Position, attendance: Attendance) -> None:
        """Call it at each position of the hand. A bot that is there at the deal is a change too."""
        for seat, bot in enumerate(attendance.bots):
            if position.leg and position.leg.players and position.leg.players[seat] is None:
                continue
            why = None if bot is attendance.seated_bots[seat] else _why(attendance, seat)
            if attendance.seated_bots[seat] and seat in self._late_seats:
                why = "late"
            if why != self._reasons.get(seat) and len(self.changes) < MOST_CHANGES:
                self._reasons[seat] = why
                step = len(position.view(NOBODY)["history"])
                self.changes.append(
                    {"move": position.actions, "step": step, "seat": seat, "why": why}
                )


def _why(attendance: Attendance, seat: int) -> str:
    if attendance.is_covered(seat):
        return "away"
    departure = attendance.departure(seat)
    if departure in ("kicked", "kicked_absent"):
        return "kicked"
    return "resigned" if departure == "resigned" else "left"
