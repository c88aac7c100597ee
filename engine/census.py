"""Counts what happens inside finished hands of a shedding game, from their histories."""

from __future__ import annotations

from typing import Final

from engine.native import i64, vec

LONGEST_HAND: Final = 15
"""A hand of more cards than this is counted as having this many."""
SIZES: Final = LONGEST_HAND + 1


def _zeros(length: i64) -> vec[i64]:
    return vec[i64]([0] * length)


class Census:
    """Totals, over many hands, which kinds of card were played, when, and to what effect.

    Each game has a subclass. Its `count` walks through one finished hand's history, and calls
    `begin`, `play`, `take`, `skip` and `end`.
    """

    def __init__(self, seats: i64, colours: list[str], kinds: list[str]) -> None:
        """`kinds` names the kinds of card that are told apart."""
        self.colours = colours
        self.kinds = kinds
        self.sizes = _zeros(seats)
        self._hands: i64 = 0
        self._cards_left = _zeros(SIZES)
        self._plays_by_colour = _zeros(len(colours))
        self._reached_one = _zeros(seats)
        self._first_to_one = _zeros(seats)
        self._first_to_one_won = _zeros(seats)
        self._played_from = _zeros(len(kinds) * SIZES)
        self._played_after = _zeros(len(kinds))
        self._drawn_after = _zeros(len(kinds))
        self._skipped_after = _zeros(len(kinds))
        self._played_by_winner = _zeros(len(kinds))
        # These are reset for each hand.
        self._played_by_seat = _zeros(seats * len(kinds))
        self._plays: i64 = 0
        self._last_kind: i64 = -1
        self._last_player: i64 = -1
        self._first: i64 = -1

    def count(self, finished: object) -> None:
        raise NotImplementedError

    def begin(self, sizes: vec[i64]) -> None:
        self.sizes = sizes[:]
        self._played_by_seat = _zeros(len(self._played_by_seat))
        self._plays = 0
        self._last_kind = self._last_player = self._first = -1

    def play(self, seat: i64, kind: i64, colour_in_play: i64) -> None:
        size = self.sizes[seat]
        self.sizes[seat] = size - 1
        self._plays_by_colour[colour_in_play] += 1
        self._played_from[kind * SIZES + min(size, LONGEST_HAND)] += 1
        self._played_after[kind] += self._plays
        self._played_by_seat[seat * len(self.kinds) + kind] += 1
        self._plays += 1
        self._last_kind, self._last_player = kind, seat
        if size == 2:
            self._reached_one[seat] += 1
            if self._first < 0:
                self._first = seat

    def take(self, seat: i64, cards: i64) -> None:
        self.sizes[seat] += cards
        if self._last_kind >= 0 and seat != self._last_player:
            self._drawn_after[self._last_kind] += cards

    def skip(self) -> None:
        if self._last_kind >= 0:
            self._skipped_after[self._last_kind] += 1

    def end(self, winner: i64) -> None:
        self._hands += 1
        for seat in range(len(self.sizes)):
            if seat != winner:
                self._cards_left[min(self.sizes[seat], LONGEST_HAND)] += 1
        if self._first >= 0:
            self._first_to_one[self._first] += 1
            self._first_to_one_won[self._first] += self._first == winner
        kinds: i64 = len(self.kinds)
        for kind in range(kinds if winner >= 0 else 0):
            self._played_by_winner[kind] += self._played_by_seat[winner * kinds + kind]

    def counts(self) -> dict[str, list[int]]:
        return {
            "hands": [self._hands],
            "cards_left": list(self._cards_left),
            "plays_by_colour": list(self._plays_by_colour),
            "reached_one": list(self._reached_one),
            "first_to_one": list(self._first_to_one),
            "first_to_one_won": list(self._first_to_one_won),
            "played_from": list(self._played_from),
            "played_after": list(self._played_after),
            "drawn_after": list(self._drawn_after),
            "skipped_after": list(self._skipped_after),
            "played_by_winner": list(self._played_by_winner),
        }
