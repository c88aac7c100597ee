"""Plays hands one checked move at a time, for bots that are not trusted and for records."""

import json
from pathlib import Path

from engine.errors import IllegalError
from engine.fairdeal import digest
from engine.game import Bot
from engine.match import Match
from engine.record import RECORD_FORMAT
from engine.shapes import Json
from lab.experiment import Experiment
from lab.own_bots import OwnBot


class Referee:
    def __init__(self, experiment: Experiment, suffix: str) -> None:
        """`suffix` tells the records of a comparison's two sides apart."""
        self._experiment = experiment
        self._suffix = suffix
        self._actions: list[object] = []
        self._deal = self._rotation = 0

    def begin_deal(self, index: int) -> None:
        self._deal, self._rotation = index, 0

    def play_hand(self, match: Match, bots: list[Bot | None]) -> None:
        for seat, bot in enumerate(bots):
            if isinstance(bot, OwnBot):
                bot.sit(match, seat)
        while not match.hand.is_over():
            try:
                self._play_move(match, bots)
            except IllegalError as error:
                raise IllegalError(f"{error}\n{self._position(match)}") from error.__cause__
        if match.over or not self._experiment.whole_matches:
            if folder := self._experiment.records:
                self._write(folder, match, bots)
            self._actions = []
            self._rotation += 1

    def _play_move(self, match: Match, bots: list[Bot | None]) -> None:
        due = match.due(bots)
        seat = match.hand.turn if due is None else due[0]
        name = getattr(bots[seat], "name", "")
        if due is None:
            raise IllegalError(f"{name} gave no move on its turn.")
        text = match.game.format_move(due[1])
        try:
            match.play(*due)
        except IllegalError as error:
            raise IllegalError(f"{name} may not {text}. {error}") from None
        self._actions.append([seat, text])

    def _position(self, match: Match) -> str:
        seat = match.hand.turn
        return (
            f"Seed {self._experiment.seed}, deal {self._deal}, rotation {self._rotation}, "
            f"hand {match.number}, action {match.hand.actions}, seat {seat} on turn.\n"
            f"Its view: {json.dumps(match.view(seat))}\n"
            f"Its legal moves: {', '.join(match.legal(seat))}"
        )

    def _write(self, folder: Path, match: Match, bots: list[Bot | None]) -> None:
        master = match.deal.master
        record = {
            "format": RECORD_FORMAT,
            "game": match.game.name,
            "engine": match.game.engine_version,
            "rules": match.game.changed_rules(match.rules),
            "seats": [_seat(bot) for bot in bots if bot],
            "deal": {"commitment": digest(master), "master": master, "seeds": []},
            "actions": self._actions,
            "scores": match.scores,
        }
        path = folder / f"{self._deal:09}-{self._rotation}{self._suffix}.json"
        path.write_text(json.dumps(record), encoding="utf-8")


def _seat(bot: Bot) -> Json:
    """A seat of the record.

    A replay cannot call a user's function, so that is stored as a person.
    """
    if isinstance(bot, OwnBot):
        return {"name": bot.name}
    return {"name": f"{bot.name}_bot", "bot": bot.label}
