"""Writes Fairhand's hands as PHH. Folded cards are included, so use it only on ended matches."""

import json
from collections.abc import Collection
from typing import Final, cast

from engine.errors import MalformedError
from engine.holdem import steps
from engine.holdem.hand import HoldemHand
from engine.match import Match
from engine.pack import STANDARD_PACK
from engine.record import read_record
from engine.replay import Replay
from engine.shapes import as_list, as_object

_VERBS: Final = {
    steps.FOLD: "f",
    steps.CHECK: "cc",
    steps.CALL: "cc",
    steps.BET: "cbr",
    steps.RAISE: "cbr",
}


def export_record(value: object) -> str:
    """Every hand of a Hold'em record, as a .phhs file. A faulty record raises GameError.

    A match that ended in mid-hand has that hand as far as it went.
    """
    replay = Replay(read_record(value))
    if not isinstance(replay.match.hand, HoldemHand):
        raise MalformedError(f"PHH is for poker, and this is {replay.record.game.title}.")
    seats = as_list(as_object(value, "A record")["seats"], "`seats`")
    names = [str(seat.get("name") or f"Seat {index}") for index, seat in enumerate(seats)]
    sections: list[str] = []
    by_bots: set[int] = set()
    match, attendance = replay.match, replay.attendance
    for match in replay.positions():
        turn = match.hand.turn
        if match.hand.is_over():
            sections.append(_section(match, names, by_bots))
            by_bots = set()
        elif attendance.bots[turn] is not attendance.seated_bots[turn]:
            by_bots.add(match.hand.actions)
        elif attendance.bots[turn] is None:  # A latecomer is named from their first move on.
            names[turn] = str(seats[turn].get("taken_over_by") or names[turn])
    if not match.hand.is_over():
        sections.append(_section(match, names, by_bots))
    replay.check_scores()
    return "\n".join(sections)


def _section(match: Match, names: list[str], by_bots: Collection[int]) -> str:
    hand = cast(HoldemHand, match.hand)
    if match.leg and match.leg.players:
        names = [name or "" for name in match.leg.players]
    return f"[{match.number}]\n{export_hand(hand, names, match.number, by_bots)}"


def export_hand(
    hand: HoldemHand, names: list[str], number: int, by_bots: Collection[int] = ()
) -> str:
    """A hand as a .phh file. `names` is by seat; seats with no chips are left out.

    `by_bots` numbers the moves, from 0, that a bot made for a person.
    """
    stakes, finished = hand.betting.stakes, hand.stacks()
    order = stakes.order
    posting_order = order[::-1] if len(order) == 2 else order
    fields = {
        "variant": "NT",
        "ante_trimming_status": not stakes.dead_antes,
        "antes": [stakes.antes[seat] for seat in posting_order],
        "blinds_or_straddles": [stakes.blinds[seat] for seat in posting_order],
        "min_bet": stakes.min_bet,
        "starting_stacks": [stakes.stacks[seat] for seat in order],
        "actions": _actions(hand, by_bots),
        "hand": number,
        "seats": [seat + 1 for seat in order],
        "seat_count": len(names),
        "players": ["".join(filter(str.isprintable, names[seat])) for seat in order],
    }
    if hand.is_over():
        fields["finishing_stacks"] = [finished[seat] for seat in order]
    # JSON and TOML write printable text, numbers, booleans and lists of them in the same way.
    return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in fields.items())


def _actions(hand: HoldemHand, by_bots: Collection[int]) -> list[str]:
    betting = hand.betting
    players = {seat: f"p{index + 1}" for index, seat in enumerate(betting.stakes.order)}
    actions = [f"d dh {player} {_hole(hand, seat)}" for seat, player in players.items()]
    betting_ends, moves = len(actions), 0
    for step in betting.history:
        kind, amount = steps.kind_of(step), steps.amount_of(step)
        if kind == steps.STREET:
            actions.append(f"d db {_spell(steps.street_cards(hand.board, amount))}")
        elif verb := _VERBS.get(kind):
            action = f"{players[steps.seat_of(step)]} {verb}"
            action += f" {amount}" if verb == "cbr" else ""
            actions.append(f"{action} # by the house bot" if moves in by_bots else action)
            betting_ends, moves = len(actions), moves + 1
    if hand.is_over() and len(betting.live) > 1:
        # Players show their cards as soon as the betting is over, before the rest of the board.
        shown = [seat for seat in betting.live if seat not in hand.mucked]
        actions[betting_ends:betting_ends] = [
            *[f"{players[seat]} sm {_hole(hand, seat)}" for seat in shown],
            *[f"{players[seat]} sm" for seat in hand.mucked],
        ]
    return actions


def _hole(hand: HoldemHand, seat: int) -> str:
    return _spell(hand.holes[seat]).ljust(4, "?")


def _spell(cards: list[int]) -> str:
    return "".join(STANDARD_PACK.spell(cards))
