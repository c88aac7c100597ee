"""The route that lists ratings and scores."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Query, Router

from accounts.api import Kind, Person
from common.api import Answer
from common.fields import QueryCheck
from common.parsing import parse_whole
from engine.rules import parse_ruleset
from engine.shapes import Json, as_whole_between
from ratings import score_queries
from ratings.game_field import Game
from ratings.score_views import MOST_BOARDS, ScoresQuery
from ratings.scores import board_level
from ratings.views import RatingsQuery

ONLY_FOR_SCORES = ("seats", "bots", "ranking", "period", "hide_bots")
router = Router()


class BoardQuery(RatingsQuery, ScoresQuery):
    game: Game
    ruleset: str | None = None
    """Asks for the score boards of this ruleset, such as `standard`, in place of the ratings."""
    seats: Annotated[int, QueryCheck(parse_whole, minimum=2)] | None = None
    bots: str = ""
    """Names with commas between."""

    @classmethod
    def unused(cls, given: Json) -> dict[str, str]:
        if "ruleset" in given:
            return {"q": "on a score board"}
        return dict.fromkeys(ONLY_FOR_SCORES, "on a rating board, which is one with no `ruleset`")


class Row(Person):
    rank: int
    kind: Kind
    matches: int


class RatingRow(Row):
    rating: float
    wins: int
    provisional: bool


class ScoreRow(Row):
    score: float
    hands: int
    id: str
    on_device: bool
    ruleset: str
    seats: int
    bots: str


class Leaderboard(Answer):
    """One page. A `rank` is on the whole board, whatever a filter hides."""

    rows: list[RatingRow] | list[ScoreRow]
    more: bool


@router.get("leaderboard", response=Leaderboard, auth=None)
def leaderboard(request: HttpRequest, query: Query[BoardQuery]) -> HttpResponse:
    """A game's ratings, or with `ruleset` its score boards."""
    if query.ruleset is None:
        return JsonResponse(_ratings(query))
    if query.ranking == "form":
        query.ignore("period", when="when the `ranking` is form")
    return JsonResponse(_scores(query, query.ruleset))


def _ratings(query: BoardQuery) -> Json:
    pages = [query.ratings(query.game, query.page, provisional=each) for each in (False, True)]
    rows = [
        {
            "rank": rank,
            "user_id": rating.user_id,
            "name": rating.user.name,
            "kind": rating.user.label,
            "rating": rating.mu,
            "matches": rating.matches,
            "wins": rating.wins,
            "provisional": rating.provisional,
        }
        for page in pages
        for rank, rating in page.rows
    ]
    return {"rows": rows, "more": any(page.has_next for page in pages)}


def _scores(query: BoardQuery, ruleset: str) -> Json:
    """The rows of every board with this ruleset, unless `seats` or `bots` narrows it."""
    game = query.game
    ruleset = game.run_ruleset(game.rules(parse_ruleset(ruleset)))
    boards = score_queries.boards_with_runs(game.name).filter(ruleset=ruleset)
    if query.seats is not None:
        boards = boards.filter(seats=as_whole_between(query.seats, "`seats`", 2, game.max_seats))
    if bots := query.bots.lower().replace(",", " ").split():
        boards = boards.filter(level=board_level([game.bot(name).label for name in bots]))
    pages = [(board, page) for board in boards[:MOST_BOARDS] for page in query.lists(board)]
    return {
        "rows": [
            row | {"ruleset": board.ruleset, "seats": board.seats, "bots": board.level}
            for board, page in pages
            for row in page.rows
        ],
        "more": any(page.has_next for _, page in pages),
    }
