"""Opening a ring game, and its ledger."""

from common.refusals import RefusedError
from engine.errors import MalformedError
from engine.game import Game
from games import rooms, store
from table.message_types import LedgerRow
from table.messages import ledger_rows
from table.ring import RingTable
from table.terms import RING

GAME = "holdem"
FIXED_RULES = {"freeze-out": True, "level": None}
"""The stacks carry over, and the blinds stay as they are."""


def ring_plan(game: Game, seats: object, rules: object, *, clocked: bool) -> rooms.Plan:
    if not game.has_legs(game.rules({})):
        raise MalformedError(f"A ring game is Hold'em, and not {game.title}.")
    checked = game.rules(game.rules(rules) | FIXED_RULES)
    chairs = rooms.line_up(game, seats, [], host=None)
    return rooms.Plan(game, checked, chairs, RING, clocked=clocked, casual=True)


def ledger(match_id: str) -> list[LedgerRow]:
    table = store.load(match_id) if store.find_match(match_id).is_ring else None
    if not isinstance(table, RingTable):
        raise RefusedError("not_found", "Only a ring game has a ledger.", 404)
    return ledger_rows(table)
