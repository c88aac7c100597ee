"""A run on the device: one person in seat 0, against bots, with no server. The page's worker calls
these methods with text, and gets JSON text back."""

import json
from typing import Final

from engine.errors import GameError, IllegalError
from engine.game import NOBODY
from engine.pace import bot_pause
from engine.record import read_record
from engine.replay import Replay
from engine.shapes import Json

MOST_DEVICE_HANDS: Final = 500
PERSON: Final = 0


class SoloRun:
    def __init__(self, record_json: str, hand: int, beat: float) -> None:
        """Resumes a record in hand number `hand`, which may be dealt and have no move yet."""
        replay = Replay(read_record(json.loads(record_json)))
        self._past: list[Json] = []
        while replay.has_more():
            replay.step()
            if replay.match.hand.is_over():
                self._past.append(replay.match.view(NOBODY))
        self._attendance = replay.attendance
        self._match = replay.upcoming() if hand > replay.match.number else replay.match
        self._beat = beat
        self._last_mover = NOBODY

    def look(self) -> str:
        return self._report(None)

    def move(self, text: str) -> str:
        try:
            return self._play(PERSON, self._match.game.parse_move(text))
        except GameError as error:
            return json.dumps({"refused": {"code": error.code, "message": str(error)}})

    def move_bot(self) -> str:
        due = self._match.due(self._attendance.bots)
        return self.look() if due is None else self._play(due[0], due[1])

    def finish_hand(self) -> str:
        """The house bot takes the person's seat, and the hand is played out at once."""
        match, attendance = self._match, self._attendance
        cover = [match.actions, PERSON, "cover", match.game.house_bot.label]
        attendance.note_event(PERSON, "cover", match.game.house_bot)
        actions: list[list[int | str]] = []
        while (due := match.due(attendance.bots)) is not None:
            actions.append(self._apply(due[0], due[1]))
        return json.dumps({"cover": cover, "actions": actions})

    def next_hand(self) -> str:
        if self._match.number >= MOST_DEVICE_HANDS:
            raise IllegalError(f"A run on the device has at most {MOST_DEVICE_HANDS} hands.")
        self._match.next_hand()
        self._last_mover = NOBODY
        return self.look()

    def past_hands(self) -> str:
        return json.dumps(self._past)

    def _play(self, seat: int, move: int) -> str:
        return self._report(self._apply(seat, move))

    def _apply(self, seat: int, move: int) -> list[int | str]:
        self._match.play(seat, move)
        self._attendance.note_move(seat)
        self._last_mover = seat
        if self._match.hand.is_over():
            self._past.append(self._match.view(NOBODY))
        return [seat, self._match.game.format_move(move)]

    def _report(self, action: list[int | str] | None) -> str:
        match, bots = self._match, self._attendance.bots
        due = match.due(bots)
        report: Json = {
            "action": action,
            "seq": match.actions,
            "rules": match.rules,
            "view": match.view(PERSON),
            "legal": match.legal(PERSON),
            "places": self._attendance.places(match.merits()),
            "departure": self._attendance.departure(PERSON),
            "is_last_hand": match.number >= MOST_DEVICE_HANDS,
            "bot_in": None,
        }
        if due is not None:
            report["bot_in"] = bot_pause(match, bots, self._last_mover, due, self._beat)
        return json.dumps(report)
