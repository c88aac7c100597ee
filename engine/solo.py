"""One person in seat 0 against bots, driven by text and answering in JSON text.

The site's pages use table.device instead. This class is for programs, and for pages that a browser
cached before that module existed.
"""

import json
from typing import Final

from engine.attendance import Attendance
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
        self._bots = replay.record.bots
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
        due = self._match.due(self._bots)
        return self.look() if due is None else self._play(due[0], due[1])

    def next_hand(self) -> str:
        if self._match.number >= MOST_DEVICE_HANDS:
            raise IllegalError(f"A run on the device has at most {MOST_DEVICE_HANDS} hands.")
        self._match.next_hand()
        self._last_mover = NOBODY
        return self.look()

    def past_hands(self) -> str:
        return json.dumps(self._past)

    def _play(self, seat: int, move: int) -> str:
        self._match.play(seat, move)
        self._last_mover = seat
        if self._match.hand.is_over():
            self._past.append(self._match.view(NOBODY))
        return self._report([seat, self._match.game.format_move(move)])

    def _report(self, action: list[int | str] | None) -> str:
        match, bots = self._match, self._bots
        due = match.due(bots)
        report: Json = {
            "action": action,
            "seq": match.actions,
            "rules": match.rules,
            "view": match.view(PERSON),
            "legal": match.legal(PERSON),
            "places": Attendance(bots).places(match.merits()),
            "is_last_hand": match.number >= MOST_DEVICE_HANDS,
            "bot_in": None,
        }
        if due is not None:
            report["bot_in"] = bot_pause(match, bots, self._last_mover, due, self._beat)
        return json.dumps(report)
