"""Who is playing each seat, and what leaving does to the places."""

from __future__ import annotations

from typing import Final

from engine.game import Bot, Game

QUITTING: Final = {
    "resign": "resigned",
    "abandon": "abandoned",
    "kick": "kicked_absent",
    "stall": "stalled",
    "protest": "protested",
}
"""The events after which nobody returns, and the departure that each one is."""
DISQUALIFYING: Final = {"withhold": -1, "cheat": -2}
"""At a sealed table these place a seat below anybody who has only left, and a cheat lowest."""
_NO_NUMBERS: Final[dict[int, int]] = {}
_NO_KINDS: Final[dict[int, str]] = {}


class Attendance:
    def __init__(self, bots: list[Bot | None]) -> None:
        seats = len(bots)
        self.seated_bots = bots
        self.bots = bots.copy()
        """The bot that moves for each seat now, its own or the house's; None for a person."""
        self._moves = [0] * seats
        self._events = 0
        # Every move copies a table. So these, which seldom change, are replaced and never edited.
        self._covered_moves = self._bot_moves = _NO_NUMBERS
        self._first_covered = self._quit = self._forfeited = _NO_NUMBERS
        self._quit_by = self._disqualified = _NO_KINDS
        self.excused: list[int] = []
        """Those who were kicked while they were still playing."""

    def copy(self) -> Attendance:
        twin = Attendance(self.bots)
        twin.seated_bots = self.seated_bots
        twin._moves = self._moves.copy()
        twin._covered_moves = self._covered_moves
        twin._bot_moves = self._bot_moves
        twin._events = self._events
        twin._first_covered = self._first_covered
        twin._quit = self._quit
        twin._quit_by = self._quit_by
        twin._forfeited = self._forfeited
        twin._disqualified = self._disqualified
        twin.excused.extend(self.excused)
        return twin

    def note_event(self, seat: int, kind: str, stand_in: Bot) -> None:
        """Follows one of a record's `events`. Other kinds say nothing about who is playing."""
        if kind == "takeover":
            self._start_afresh(seat)
        if kind in DISQUALIFYING and self._disqualified.get(seat) != "cheat":
            self._disqualified = self._disqualified | {seat: kind}
        if self.seated_bots[seat] is not None or self.has_quit(seat) or seat in self.excused:
            return
        self._events += 1
        if kind == "return":
            self.bots[seat] = None
        elif kind == "forfeit":
            self._forfeited = {seat: self._events} | self._forfeited
        elif kind == "kick" and not self.has_gone(seat):
            self.bots[seat] = stand_in
            self.excused.append(seat)
        elif kind == "cover":
            self.bots[seat] = stand_in
            self._first_covered = {seat: self._events} | self._first_covered
        elif kind in QUITTING:
            self.bots[seat] = stand_in
            self._quit = self._quit | {seat: self._events}
            self._quit_by = self._quit_by | {seat: kind}

    def note_move(self, seat: int) -> None:
        self._moves[seat] += 1
        if self.is_covered(seat):
            self._covered_moves = self._covered_moves | {seat: self._covered_moves.get(seat, 0) + 1}
        if self.bots[seat] is not None and self.seated_bots[seat] is None:
            self._bot_moves = self._bot_moves | {seat: self.bot_moves(seat) + 1}

    def bot_moves(self, seat: int) -> int:
        """How many moves a bot has made for the seat's person: as cover, or after they had gone."""
        return self._bot_moves.get(seat, 0)

    def departure(self, seat: int) -> str | None:
        """Why the seat's place is not simply its person's score, or None if it is.

        `kicked` keeps the place that the seat finishes in. The rest are placed as leavers:
        `resigned`, `abandoned`, `kicked_absent`, `forfeited` (a host who kicked), and `absent`
        (over a third of the moves were covered), which is the only one that playing on can undo.
        A sealed table adds `stalled`, `protested`, `withheld` (a seed) and `cheated`.
        """
        quit_by = self._quit_by.get(seat)
        if self._disqualified.get(seat) == "cheat":
            return "cheated"
        if seat in self._disqualified and quit_by in (None, "protest"):
            return "withheld"
        if quit_by == "protest" and self._disqualified:
            return None  # The protest was right.
        if seat in self.excused:
            return "kicked"
        if seat in self._forfeited:
            return "forfeited"
        if self._was_covered_too_much(seat) and quit_by in (None, "abandon"):
            return "absent"
        return None if quit_by is None else QUITTING[quit_by]

    def is_disqualified(self, seat: int) -> bool:
        return seat in self._disqualified

    def has_quit(self, seat: int) -> bool:
        return seat in self._quit

    def is_covered(self, seat: int) -> bool:
        """Whether the house bot is keeping the seat for a person who may come back."""
        has_stand_in = self.seated_bots[seat] is None and self.bots[seat] is not None
        return has_stand_in and not (self.has_quit(seat) or seat in self.excused)

    def has_gone(self, seat: int) -> bool:
        """A short cover is not enough, since a host can bring one about by calling the bot."""
        return self.has_quit(seat) or (self.is_covered(seat) and self.left_at(seat) is not None)

    def left_at(self, seat: int) -> int | None:
        """When the seat left, as a count of events, if it has forfeited its place."""
        if seat in self._disqualified:
            return DISQUALIFYING[self._disqualified[seat]]
        if seat in self.excused:
            return None
        if not self._was_covered_too_much(seat):
            return self._forfeited.get(seat, self._quit.get(seat))
        # One who came back and stayed ranks above all who did not, or resigning could win.
        has_stayed = self.bots[seat] is None
        return self._first_covered[seat] + (self._events if has_stayed else 0)

    def places(self, merits: list[int]) -> list[int]:
        """Places from 1, shared on a tie. Those who left come last, the earliest lowest."""
        keys: list[tuple[int, int]] = []
        for seat, merit in enumerate(merits):
            left_at = self.left_at(seat)
            keys.append((1, merit) if left_at is None else (0, left_at))
        return [1 + len([other for other in keys if other > key]) for key in keys]

    def let_down(self, game: Game) -> list[int]:
        """The seats that stayed while their partner left. A rating may rise for them, not fall."""
        leavers = [seat for seat in range(len(self.bots)) if self.left_at(seat) is not None]
        return [mate for seat in leavers for mate in game.partners(seat) if mate not in leavers]

    def place_on_leaving(self, seat: int, stand_in: Bot, merits: list[int]) -> int:
        """The place that the seat would hold if it resigned now."""
        after = self.copy()
        after.note_event(seat, "resign", stand_in)
        return after.places(merits)[seat]

    def _start_afresh(self, seat: int) -> None:
        """A new person has the seat. What a bot played in it before does not count against them."""
        if self.seated_bots[seat] is not None:
            self._bot_moves = self._bot_moves | {seat: self._moves[seat]}
        self.seated_bots = [None if at == seat else bot for at, bot in enumerate(self.seated_bots)]
        self.bots[seat] = None
        self._moves[seat] = 0
        self._covered_moves = self._covered_moves | {seat: 0}
        self._first_covered = {at: when for at, when in self._first_covered.items() if at != seat}
        self._quit = {at: when for at, when in self._quit.items() if at != seat}
        self._quit_by = {at: kind for at, kind in self._quit_by.items() if at != seat}

    def _was_covered_too_much(self, seat: int) -> bool:
        return 3 * self._covered_moves.get(seat, 0) > self._moves[seat]
