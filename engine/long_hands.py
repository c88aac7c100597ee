"""Limits the length of a hand of Hold'em at a live table. Records and replays have no limit.

Each state message carries the hand's whole history, and deep stacks would allow millions of minimum
raises. So after `LONG_HAND` moves, the only raise allowed is all-in.
"""

from __future__ import annotations

from typing import Final

from engine.holdem.hand import HoldemHand
from engine.holdem.moves import RAISE
from engine.match import Match
from engine.shapes import Json

LONG_HAND: Final = 600
"""In moves. The deepest stacks that the room form offers run out after 500 raises."""


def objection(match: Match, seat: int, move: int) -> str | None:
    """Why a live table refuses a move that the rules allow, or None if it takes it."""
    all_in = _only_raise(match, seat)
    if all_in is None or not RAISE <= move < RAISE + all_in:
        return None
    return f"After {LONG_HAND} moves in one hand, the only raise is all-in, to {all_in}."


def legal(match: Match, seat: int) -> list[str]:
    """`Match.legal`, without the moves that a live table refuses."""
    moves = [move for move in match.hand.legal(seat) if objection(match, seat, move) is None]
    return [match.game.format_move(move) for move in moves]


def view(match: Match, seat: int, show_seed: bool = True) -> Json:
    """`Match.view`, offering only the raises that a live table takes."""
    seen = match.view(seat, show_seed)
    all_in = _only_raise(match, seat)
    if all_in is not None and seen["raise_to"]:
        seen["raise_to"].update({"min": all_in, "half_pot": all_in, "pot": all_in})
    return seen


def _only_raise(match: Match, seat: int) -> int | None:
    hand = match.hand
    if hand.actions < LONG_HAND or seat != hand.turn or not isinstance(hand, HoldemHand):
        return None
    return hand.betting.largest_raise(seat) if hand.betting.may_raise(seat) else None
