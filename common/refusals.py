"""Saying no, in the same way on a page, a route and a socket."""

from engine.errors import GameError
from table.errors import RefusedError as RefusedError

REFUSALS = (RefusedError, GameError)
Refusal = RefusedError | GameError


def refusal_json(refusal: Refusal) -> dict[str, str]:
    return {"code": refusal.code, "message": str(refusal)}


def refusal_status(refusal: Refusal) -> int:
    return refusal.status if isinstance(refusal, RefusedError) else 400
