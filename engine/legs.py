"""Legs: stretches of a Hold'em match that start from stated chips, blinds or players.

A tournament's table starts from the stacks that its players bring. A ring game starts a new leg
whenever somebody comes, goes or rebuys. docs/records.md describes how a record lists its legs.
"""

from __future__ import annotations

from typing import Final, cast

from engine.errors import MalformedError, ScoreError, quoted
from engine.fairdeal import as_seed
from engine.game import Game
from engine.rules import Rules
from engine.shapes import Json, as_list, as_object, as_text, as_whole_between

MOST_CHIPS: Final = 10**15
LAST_HAND: Final = 10**9
CHANGING_RULES: Final = ("blind", "ante")


class Leg:
    """What changes just before one hand is dealt. Whatever is None goes on as it was."""

    def __init__(self, hand: int) -> None:
        self.hand = hand
        self.stacks: list[int] | None = None
        self.button: int | None = None
        self.rules: Rules = {}
        self.seeds: list[str] | None = None
        self.players: list[str | None] | None = None
        """Only in a ring game: who is dealt in at each seat."""


def read_leg(value: object, game: Game, rules: Rules, seats: int) -> Leg:
    """Checks one of a record's `legs`.

    >>> from engine.catalog import find_game
    >>> game = find_game("holdem")
    >>> read_leg({"hand": 1, "stacks": [900, 40], "button": 0}, game, game.rules({}), 2).stacks
    [900, 40]
    """
    if not game.has_legs(rules):
        raise MalformedError("Only Hold'em in which the stacks carry over has `legs`.")
    fields = as_object(value, "A leg")
    leg = Leg(as_whole_between(fields.get("hand"), "A leg's `hand`", 1, LAST_HAND))
    if fields.get("stacks") is not None:
        leg.stacks = _read_stacks(fields["stacks"], seats)
    if fields.get("button") is not None:
        leg.button = as_whole_between(fields["button"], "A leg's `button`", 0, seats - 1)
    if fields.get("players") is not None:
        leg.players = _read_players(fields, leg.stacks)
        leg.seeds = [as_seed(seed) for seed in as_list(fields.get("seeds"), "A leg's `seeds`")]
    if leg.hand > 1 and (leg.button is not None or (leg.stacks and leg.players is None)):
        raise MalformedError("After hand 1, no leg moves the button, or chips without `players`.")
    changed = {name: fields[name] for name in CHANGING_RULES if fields.get(name) is not None}
    checked = game.rules(rules | changed)
    leg.rules = {name: checked[name] for name in changed}
    return leg


def read_legs(value: object, game: Game, rules: Rules, seats: int) -> dict[int, Leg]:
    """A record's legs, by the number of their first hand."""
    listed = [read_leg(each, game, rules, seats) for each in as_list(value, "`legs`")]
    legs = {leg.hand: leg for leg in listed}
    if len(legs) < len(listed):
        raise MalformedError("Two legs start with the same hand.")
    is_ring = 1 in legs and legs[1].players is not None
    if any((leg.players is not None) != is_ring for leg in listed):
        raise MalformedError("In a ring game every leg has `players`, from hand 1 on.")
    return legs


class Bank:
    """Follows each player's chips through a ring game, to show that none is made or lost."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._opened = 0
        self.bought: dict[str, int] = {}
        self.chips: dict[str, int] = {}

    def open_leg(self, leg: Leg, last: Leg | None, last_stacks: list[int]) -> None:
        """A player starts a leg with the chips that they had, or topped up to the buy-in."""
        if leg.players is None or leg.stacks is None or leg.hand <= self._opened:
            return
        self.count(last, last_stacks)
        buy_in = cast(int, self._rules["stack"])
        for seat, player in enumerate(leg.players):
            if player is None:
                continue
            had, has = self.chips.get(player, 0), leg.stacks[seat]
            if has not in (had, max(had, buy_in)):
                raise ScoreError(
                    f"{quoted(player)} had {had} chips, and starts hand {leg.hand} with {has}."
                )
            self.bought[player] = self.bought.get(player, 0) + has - had
            self.chips[player] = has
        self._opened = leg.hand

    def count(self, leg: Leg | None, stacks: list[int]) -> None:
        """Notes the chips that the leg's players have now."""
        if leg is not None and leg.players is not None:
            for seat, player in enumerate(leg.players):
                if player is not None:
                    self.chips[player] = stacks[seat]


def _read_stacks(value: object, seats: int) -> list[int]:
    stacks = [as_whole_between(s, "A stack", 0, MOST_CHIPS) for s in as_list(value, "`stacks`")]
    if len(stacks) != seats or stacks.count(0) > seats - 2:
        raise MalformedError(f"`stacks` must list all {seats} seats, and give chips to two.")
    return stacks


def _read_players(fields: Json, stacks: list[int] | None) -> list[str | None]:
    listed = as_list(fields["players"], "A leg's `players`")
    players = [None if name is None else as_text(name, "A player") for name in listed]
    if stacks is None or [name is not None for name in players] != [s > 0 for s in stacks]:
        raise MalformedError("A leg's `players` must name exactly the seats that have chips.")
    if len({name for name in players if name is not None}) < len(stacks) - stacks.count(0):
        raise MalformedError("A player can have only one seat in a leg.")
    return players
