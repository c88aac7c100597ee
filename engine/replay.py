"""Replays a record, checking every move, every bot's choice and the score."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from engine.attendance import Attendance
from engine.errors import GameError, IllegalError, MalformedError, ScoreError, quoted
from engine.game import NOBODY, SEARCH
from engine.legs import Bank
from engine.match import Match, start_match
from engine.record import Record, leg_at, read_action, read_record
from engine.shapes import Json

MOST_SEARCHES: Final = 200
"""How many searches a verdict repeats. Only the server runs a bot that searches, so a wrong search
would be a bug and not a forgery, and a sample is enough to find it."""


class Replay:
    """Steps through a record. After an error it stays on the last good action.

    >>> deal = {"position": {"hands": [["8s"], ["4h"]], "stock": ["2c"], "discards": ["7s"]}}
    >>> record = {"format": 1, "game": "eights", "engine": 1, "seats": [{}, {}], "deal": deal}
    >>> replay = Replay(read_record(record | {"actions": [[0, "play 8s h"]]}))
    >>> replay.step()
    >>> replay.match.scores, replay.places()
    ([4, 0], [1, 2])
    """

    def __init__(self, record: Record, searches: int | None = 0) -> None:
        """It repeats at most `searches` of the bots' searches, evenly spread, or with None, all.

        Of the other moves that took a search, it checks only that they are legal.
        """
        self.record = record
        self._searches_left = len(record.actions) if searches is None else searches
        self._next_search = 0
        self._bank, leg = Bank(record.rules), leg_at(record, 1)
        if leg is not None:
            self._bank.open_leg(leg, None, [])
        self.match = start_match(record.game, record.rules, len(record.bots), record.deal, leg)
        self.attendance = Attendance(record.bots)
        self.standings = [self.match.merits()]
        """Each seat's merit (`Game.merits`) at the start, and after each scored hand."""
        self._events_seen = 0
        self._follow_events()

    def has_more(self) -> bool:
        return self.match.actions < len(self.record.actions)

    def upcoming(self) -> Match:
        """The position that the next action meets: a new deal, if a hand has just been scored."""
        if not self.match.hand.is_over():
            return self.match
        dealt = self.match.copy()
        self._deal(dealt)
        while dealt.hand.is_over() and not dealt.over:
            self._deal(dealt)
        return dealt

    def pass_unplayed_hand(self) -> bool:
        """Moves on to the next hand if that is over as soon as it is dealt, and says if it did.

        Such a hand adds no action to the record. So once the actions have run out, the record's
        count of hands, or else its scores, decides whether the table dealt it.
        """
        record, match = self.record, self.match
        is_last = (
            match.scores == record.scores if record.hands is None else match.number >= record.hands
        )
        if is_last and not self.has_more():
            return False
        return self._deal_unplayed_hand()

    def step(self) -> None:
        seat, move = read_action(self.record, self.record.actions[self.match.actions])
        match = self.upcoming()
        bot = self.attendance.bots[seat]
        if bot is not None and (due := self._due(match)) not in ((seat, move), (seat, SEARCH)):
            if due is None or due[0] != seat:
                mover = match.hand.turn if due is None else due[0]
                raise IllegalError(f"Seat {mover} was due to move, and not seat {seat}.")
            text = match.game.format_move(move)
            raise IllegalError(f"Seat {seat} is played by {bot.label}, which would not {text}.")
        self._play(match, seat, move)

    def positions(self) -> Iterator[Match]:
        """Each deal and the position after each action, to the end. A bad action raises."""
        yield self.match
        while True:
            while self.pass_unplayed_hand():
                yield self.match
            if not self.has_more():
                return
            if self.match.hand.is_over():
                yield self.upcoming()
            self.step()
            yield self.match

    def check_scores(self) -> None:
        claimed = self.record.scores
        if claimed is not None and claimed != self.match.scores:
            raise ScoreError(
                f"The scores are given as {quoted(claimed)}; the moves give {self.match.scores}."
            )

    def play_bots(self) -> list[list[int | str]]:
        """Takes every action that is due, up to the end of the hand in play, and lists them."""
        taken: list[list[int | str]] = []
        self._deal_unplayed_hands()
        if not self._can_go_on():
            return taken
        match = self.upcoming()
        while (due := match.due(self.attendance.bots)) is not None:
            seat, move = due
            self._play(match, seat, move)
            taken.append([seat, match.game.format_move(move)])
        self._deal_unplayed_hands()
        return taken

    def places(self) -> list[int]:
        return self.attendance.places(self.match.merits())

    def winnings(self) -> dict[str, int]:
        """What each player of a ring game has gained, as of the last scored hand."""
        self._bank.count(self.match.leg, self.match.scores)
        return {name: self._bank.chips[name] - paid for name, paid in self._bank.bought.items()}

    def _can_go_on(self) -> bool:
        match = self.match
        has_players = len(match.seats_in()) > 1 or leg_at(self.record, match.number + 1) is not None
        return has_players and not match.over

    def _deal(self, match: Match) -> None:
        leg = leg_at(self.record, match.number + 1)
        if leg is not None:
            self._bank.open_leg(leg, match.leg, match.scores)
        match.next_hand(leg)

    def _due(self, match: Match) -> tuple[int, int] | None:
        due = match.due(self.attendance.bots, search=False)
        is_time = self._searches_left > 0 and match.actions >= self._next_search
        if due is None or due[1] != SEARCH or not is_time:
            return due
        gap = (len(self.record.actions) - match.actions) // self._searches_left
        self._next_search = match.actions + gap
        self._searches_left -= 1
        return match.due(self.attendance.bots)

    def _deal_unplayed_hand(self) -> bool:
        if not (self.match.hand.is_over() and self._can_go_on()):
            return False
        dealt = self.match.copy()
        self._deal(dealt)
        if dealt.hand.is_over():
            self.match = dealt
        return dealt.hand.is_over()

    def _deal_unplayed_hands(self) -> None:
        while self._deal_unplayed_hand():
            pass

    def _play(self, match: Match, seat: int, move: int) -> None:
        match.play(seat, move)
        self.match = match
        self.attendance.note_move(seat)
        if match.hand.is_over():
            self.standings.append(match.merits())
        self._follow_events()

    def _follow_events(self) -> None:
        events = self.record.events
        while self._events_seen < len(events):
            event = events[self._events_seen]
            if event.after > self.match.actions:
                return
            self.attendance.note_event(event.seat, event.kind, event.stand_in)
            self._events_seen += 1


class Outcome:
    """How far a replay got. `replay` is None when the record could not even be dealt."""

    def __init__(
        self, replay: Replay | None, error: GameError | None = None, action: int | None = None
    ) -> None:
        self.replay = replay
        self.error = error
        self.action = action

    def fault(self) -> Json | None:
        if self.error is None:
            return None
        return {"code": self.error.code, "action": self.action, "message": str(self.error)}

    def to_json(self) -> Json:
        report: Json = {"valid": self.error is None, "error": self.fault()}
        if self.replay is not None:
            match = self.replay.match
            report["hand"] = match.number
            report["hand_over"] = match.hand.is_over()
            report["over"] = match.over
            report["scores"] = match.scores
            report["turn"] = None if match.hand.turn == NOBODY else match.hand.turn
            report.update(match.hand.face_up())
            report["legal"] = [match.legal(seat) for seat in range(len(match.scores))]
        return report


def replay_record(
    value: object, searches: int | None = MOST_SEARCHES, most_hands: int | None = None
) -> Outcome:
    """Replays decoded JSON. Whatever is wrong with it is in the outcome; nothing is raised."""
    try:
        replay = Replay(read_record(value), searches)
    except GameError as unreadable:
        return Outcome(None, unreadable)
    try:
        while replay.has_more():
            replay.step()
            if most_hands is not None and replay.match.number > most_hands:
                return Outcome(None, MalformedError(f"It has over {most_hands:,} hands."))
    except GameError as bad_action:
        return Outcome(replay, bad_action, replay.match.actions)
    try:
        while replay.pass_unplayed_hand():
            pass
        replay.check_scores()
    except GameError as bad_score:
        return Outcome(replay, bad_score)
    return Outcome(replay)
