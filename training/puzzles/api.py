"""The routes for solving puzzles. docs/puzzles.md explains them."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Query, Router
from typing_extensions import TypedDict

from accounts.visitors import known_user, visitor
from analysis import jobs
from analysis.models import Review
from common.api import Answer, JsonBody
from common.clients import client_address
from common.fields import Fields, QueryFields, Text
from common.limits import Limit
from common.refusals import RefusedError
from engine.shapes import Json
from games.store import ended_match
from ratings.game_field import Game
from training.puzzles import difficulty, tries
from training.puzzles.models import OwnPuzzle, SlipSearch

TRIES = Limit("tries at puzzles", count=1000, seconds=600)
MOST_OWN_LISTED = 100
router = Router()


class Puzzle(TypedDict):
    """`view` and `legal` are as in a table's state. An own puzzle has no `rating`."""

    id: str
    url: str
    game: str
    own: bool
    rating: int | None
    tried: bool
    seat: int
    seats: int
    rules: Json
    view: Json
    legal: list[str]


class Solver(TypedDict):
    rating: float
    tries: int
    solved: int


class PuzzleLink(TypedDict):
    id: str
    url: str
    match: str
    move: int


class NextPuzzle(Answer):
    """`puzzle` is null once you have tried them all. `own` lists your newest own puzzles."""

    puzzle: Puzzle | None
    left: int
    me: Solver | None
    own: list[PuzzleLink]


class PuzzleQuery(QueryFields):
    game: Game


@router.get("puzzles", response=NextPuzzle, auth=None)
def next_puzzle(request: HttpRequest, query: Query[PuzzleQuery]) -> HttpResponse:
    """The puzzle that suits you next."""
    user, game = visitor(request), query.game.name
    puzzle = difficulty.next_puzzle(user, game)
    return JsonResponse(
        {
            "puzzle": puzzle and tries.question(user, puzzle),
            "left": len(difficulty.untried(user, game)),
            "me": tries.standing(user, game),
            "own": _links(user.own_puzzles.filter(game=game)) if user else [],
        }
    )


class OnePuzzle(Answer):
    puzzle: Puzzle


@router.get("puzzles/{str:puzzle_id}", response=OnePuzzle, auth=None)
def one_puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    """A puzzle's position, without its answer."""
    user = visitor(request)
    return JsonResponse({"puzzle": tries.question(user, tries.find_puzzle(user, puzzle_id))})


class PuzzleMove(Fields):
    move: Text


class PuzzleFigure(TypedDict):
    move: str
    gain: float
    wins: float
    error: float
    right: bool


class Explanation(TypedDict):
    best: str
    tempting: str
    theme: str
    reason: str
    unit: str
    assumptions: str
    figures: list[PuzzleFigure]


class FirstTry(TypedDict):
    move: str
    right: bool
    change: float | None


class MarkedMove(Answer):
    """`right` is about this move. Only `first_try` has changed your rating."""

    right: bool
    counted_as: str
    is_first: bool
    first_try: FirstTry
    me: Solver | None
    explanation: Explanation


@router.post("puzzles/{str:puzzle_id}/try", response=MarkedMove)
def try_puzzle(request: HttpRequest, puzzle_id: str, body: JsonBody[PuzzleMove]) -> HttpResponse:
    """Make your move, and get the answer. A move that is not legal does not use up your try."""
    user = known_user(request)
    TRIES.spend(user.pk)
    return JsonResponse(tries.try_move(user, tries.find_puzzle(user, puzzle_id), body.move))


class MatchPuzzles(Answer):
    puzzles: list[PuzzleLink]


class PuzzlesNotReady(Answer):
    puzzles: None


@router.post("matches/{str:match_id}/puzzles", response={200: MatchPuzzles, 202: PuzzlesNotReady})
def match_puzzles(request: HttpRequest, match_id: str) -> HttpResponse:
    """Your own puzzles from a reviewed match. Ask again until they are ready."""
    user, match = known_user(request), ended_match(match_id)
    if not Review.objects.filter(match=match, result__isnull=False).exists():
        raise RefusedError("not_reviewed", "Ask for this match’s review first.", 409)
    if jobs.ask(SlipSearch, client_address(request), match=match).result is None:
        return JsonResponse({"puzzles": None}, status=202)
    return JsonResponse({"puzzles": _links(user.own_puzzles.filter(match=match).order_by("move"))})


def _links(puzzles: QuerySet[OwnPuzzle]) -> list[Json]:
    return [
        {"id": own.pk, "url": own.get_absolute_url(), "match": own.match_id, "move": own.move}
        for own in puzzles.defer("stored")[:MOST_OWN_LISTED]
    ]
