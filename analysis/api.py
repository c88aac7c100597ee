from typing import NotRequired

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router
from typing_extensions import TypedDict

from analysis import jobs, models
from common.api import Answer
from common.clients import client_address
from common.refusals import RefusedError
from engine.shapes import Json
from games.models import Match
from games.store import ended_match

router = Router()


class ReviewedHand(TypedDict):
    number: int
    first_move: int
    chances: list[list[float]]


class ReviewedSeat(TypedDict):
    result: float
    deal: float
    cost: float | None
    mistakes: list[Json]


class ReviewedPlayer(ReviewedSeat):
    """The person who was dealt this hand at this seat, over all the hands that they played."""

    hand: int
    seat: int


class Review(TypedDict):
    """docs/lab.md explains the figures."""

    playouts: int
    hands: list[ReviewedHand]
    seats: list[ReviewedSeat]
    players: NotRequired[list[ReviewedPlayer]]
    """Only for a ring game, whose seats change hands."""


class Reviewed(Answer):
    review: Review


class NotReady(Answer):
    review: None


@router.post("matches/{str:match_id}/review", response={200: Reviewed, 202: NotReady}, auth=None)
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    """Ask for a finished match's review. Ask again until it is ready."""
    match, result = ended_match(match_id), None
    if match.verdict == Match.Verdict.INVALID:
        raise RefusedError("invalid", "A match that failed verification has no review.", 409)
    if match.verdict == Match.Verdict.VALID:
        result = jobs.ask(models.Review, client_address(request), match=match).result
    return JsonResponse({"review": result}, status=200 if result else 202)
