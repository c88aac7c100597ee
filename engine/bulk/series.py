"""Plays each deal in every rotation of the seats, and measures it as one sample."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from engine.bulk.moments import Moments
from engine.census import Census
from engine.game import Bot, Game
from engine.luck.meter import LuckMeter, learn_habits, stand_in
from engine.match import Deal, Match, start_match
from engine.native import i64, vec
from engine.quickdeal import QuickDeal
from engine.rules import Rules

WIN: Final = 2520
"""The value of one win. It is divisible by 1 to 10, so tied seats can share it exactly."""
HANDS: Final = 0
DECISIONS: Final = 1
TURNS: Final = 2
RECYCLED: Final = 3
BLOCKED: Final = 4
WINS: Final = 5
"""From here there are three groups of columns: wins by bot, points by bot and wins by seat."""
MARGIN_UNITS: Final = 100
"""Margins are added up in hundredths of a point."""

Referee = Callable[[Match, list[Bot | None]], None]
"""Plays a hand out in place of `Match.play_out`, to check or to record its moves."""


def columns(seats: i64) -> i64:
    return WINS + 3 * seats


def margin_columns(seats: i64) -> i64:
    """There are two groups: margins by bot as played, and with the luck taken out."""
    return 2 * seats


class Adjustment:
    """Takes the luck out of a series. Its columns start at `offset`."""

    def __init__(self, game: Game, known: list[Bot | None], playouts: int, offset: i64) -> None:
        """`known` has None for each bot that is treated as a person would be."""
        self._game = game
        self._known = known
        self.stand_ins = [stand_in(game, bot) for bot in known]
        self._playouts = playouts
        self._offset: i64 = offset

    def meter(self, turn: int) -> LuckMeter:
        known = self._known[turn:] + self._known[:turn]
        stand_ins = self.stand_ins[turn:] + self.stand_ins[:turn]
        return LuckMeter(self._game, known, self._playouts, stand_ins)

    def add(self, meter: LuckMeter, turn: int, moments: Moments) -> None:
        seats = len(self._known)
        for seat, margin in enumerate(meter.margins):
            at = self._offset + (seat + turn) % seats
            moments.add(at, round(MARGIN_UNITS * margin))
            moments.add(at + seats, round(MARGIN_UNITS * (margin - meter.luck[seat])))


class Series:
    """Plays deals under one set of rules, and adds what it measures to a `Moments`.

    Its columns start at `offset`, so that the two sides of a comparison can share a row.
    """

    def __init__(
        self, game: Game, rules: Rules, bots: list[Bot | None], whole_matches: bool, offset: i64
    ) -> None:
        self._game = game
        self._rules = rules
        turns = [vec[Bot | None](bots[turn:] + bots[:turn]) for turn in range(len(bots))]
        self._seatings = vec[vec[Bot | None]](turns)
        self._opening = game.opening_scores(rules, len(bots))
        self._whole_matches = whole_matches
        self._offset: i64 = offset
        self.census: Census | None = None
        self.referee: Referee | None = None
        self.adjustment: Adjustment | None = None
        """It needs a referee, since `Match.play_out` keeps no list of the moves."""

    def play_deal(self, deal: Deal, moments: Moments) -> None:
        seats: i64 = len(self._seatings)
        dealt = start_match(self._game, self._rules, seats, deal)
        for turn in range(seats):
            match = dealt.copy() if turn < seats - 1 else dealt
            meter = None if self.adjustment is None else self.adjustment.meter(turn)
            self._play(match, self._seatings[turn], meter, moments)
            self._share_out(match, turn, moments)
            if self.adjustment is not None and meter is not None:
                self.adjustment.add(meter, turn, moments)
        if self.adjustment is not None:
            learn_habits(self.adjustment.stand_ins)

    def _play(
        self, match: Match, bots: vec[Bot | None], meter: LuckMeter | None, moments: Moments
    ) -> None:
        at = self._offset
        while True:
            if self.referee is None:
                match.play_seated(bots)
            else:
                self.referee(match, list(bots))
            hand = match.hand
            moments.add(at + HANDS, 1)
            moments.add(at + DECISIONS, hand.actions)
            moments.add(at + TURNS, hand.turns())
            moments.add(at + RECYCLED, hand.was_recycled())
            moments.add(at + BLOCKED, hand.was_blocked())
            if self.census is not None:
                self.census.count(hand)
            if meter is not None:
                meter.add_hand(match)
            if match.over or not self._whole_matches:
                return
            match.next_hand()

    def _share_out(self, match: Match, turn: i64, moments: Moments) -> None:
        merits = match.merits()
        seats: i64 = len(merits)
        best = merits[0]
        winners: i64 = 0
        for merit in merits:
            if merit >= best:
                best, winners = merit, winners + 1 if merit == best else i64(1)
        at = self._offset + WINS
        for seat in range(seats):
            bot = (seat + turn) % seats
            moments.add(at + seats + bot, match.scores[seat] - self._opening[seat])
            if merits[seat] == best:
                moments.add(at + bot, WIN // winners)
                moments.add(at + 2 * seats + seat, WIN // winners)


def play_quick_deals(
    variants: list[Series], key: list[int], first: i64, end: i64, moments: Moments
) -> None:
    for index in range(first, end):
        deal = QuickDeal(key, index)
        for series in variants:
            series.play_deal(deal, moments)
        moments.end_row()
