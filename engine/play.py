"""A match as it is played live. It is here, and not in `table`, so that it is compiled."""

from __future__ import annotations

from engine.attendance import Attendance
from engine.game import NOBODY
from engine.match import Match


class Play:
    """A dealt match and who is playing it."""

    def __init__(self, match: Match, attendance: Attendance, fresh_from: list[int]) -> None:
        self.match = match
        self.attendance = attendance
        self.fresh_from = fresh_from
        """For each seat, the oldest count of actions that a move may still answer."""
        self.last_mover: int = NOBODY
        self._due_in: object = None
        self._due: tuple[int, int] | None = None

    def copy(self) -> Play:
        twin = Play(self.match.copy(), self.attendance.copy(), self.fresh_from)
        twin.last_mover, twin._due_in, twin._due = self.last_mover, self._due_in, self._due
        return twin

    def due(self) -> tuple[int, int] | None:
        """The next bot's seat and move, worked out once. A move that needs a search is SEARCH."""
        match, bots = self.match, self.attendance.bots
        if all(bot is None for bot in bots):
            return None
        position = [match.number, match.actions, *bots]
        if self._due_in != position:
            self._due_in, self._due = position, match.due(bots, search=False)
        return self._due

    def move(self, seat: int, text: str) -> bool:
        """Returns whether the clocks run on, as they do while seats are moving at the same time."""
        match = self.match
        move = match.game.parse_move(text)
        match.play(seat, move)
        self.attendance.note_move(seat)
        self.last_mover = seat
        is_own_affair = match.game.is_aside(move) or match.game.is_simultaneous(move)
        self.fresh_from = [
            seq if is_own_affair and other != seat else int(match.actions)
            for other, seq in enumerate(self.fresh_from)
        ]
        return match.game.is_simultaneous(move) and self.is_simultaneous_now()

    def is_simultaneous_now(self) -> bool:
        game, hand = self.match.game, self.match.hand
        return not hand.is_over() and any(game.is_simultaneous(m) for m in hand.legal(hand.turn))

    def awaited(self) -> list[int]:
        """The seats that the hand is waiting for, and for which no bot moves."""
        return [seat for seat in self.match.hand.awaited() if self.attendance.bots[seat] is None]
