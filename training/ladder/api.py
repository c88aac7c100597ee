"""The routes of the ladder."""

from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Query, Router
from typing_extensions import TypedDict

from accounts.visitors import known_user, visitor
from common.api import Answer, JsonBody
from common.fields import Fields, QueryCheck, choice
from engine.shapes import Json
from games import answers
from games.api import room_answer
from lab.ladder.rungs import ladder_of
from ratings.api import RatingRow
from ratings.game_field import Game
from ratings.views import PageQuery
from training.ladder import lists, pairing

router = Router()


class NewLadderMatch(Fields):
    game: Game


@router.post("ladder", response=answers.Room)
def play(request: HttpRequest, body: JsonBody[NewLadderMatch]) -> HttpResponse:
    """Open your next ladder match. Until it has ended, you are given the same room."""
    return room_answer(request, pairing.room_for(known_user(request), ladder_of(body.game.name)))


class LadderQuery(PageQuery):
    game: Game
    list: Annotated[str, choice(lists.LISTS, QueryCheck)] | None = None
    """Asks for only one of the lists."""


class LadderBot(TypedDict):
    bot: str
    rating: float
    summary: str


class LadderRow(RatingRow):
    """`rank` is within the row's `list`. A `flagged` person is listed with the programs, because
    their moves match the expert's."""

    deviation: float
    list: Literal["people", "programs"]
    flagged: bool


class OwnLadderRow(TypedDict):
    """`rank` is null while you are banned."""

    rank: int | None
    rating: float
    deviation: float
    matches: int
    wins: int
    provisional: bool
    list: Literal["people", "programs"]
    flagged: bool


class Ladder(Answer):
    """The weakest bot is first. `rows` has a page of people, and then a page of programs."""

    bots: list[LadderBot]
    rows: list[LadderRow]
    more: bool
    me: OwnLadderRow | None


@router.get("ladder", response=Ladder, auth=None)
def ladder(request: HttpRequest, query: Query[LadderQuery]) -> HttpResponse:
    """A game's rungs and lists, and your own rating once a match of yours has counted."""
    game, user = query.game.name, visitor(request)
    bots = [
        {"bot": rung.bot.label, "rating": rung.rating, "summary": rung.bot.summary}
        for rung in ladder_of(game).rungs
    ]
    names = [query.list] if query.list else lists.LISTS
    shown = [name for name in names if not (query.hide_programs and name == lists.PROGRAMS)]
    pages = [lists.list_page(game, name, query.page) for name in shown]
    own = user.ladder_ratings.filter(game=game).first() if user else None
    return JsonResponse(
        {
            "bots": bots,
            "rows": [_player(row) | _figures(row) for page in pages for row in page.rows],
            "more": any(page.has_next for page in pages),
            "me": _figures(lists.ranked(own)) if own else None,
        }
    )


def _player(row: lists.Ranked) -> Json:
    user = row.rating.user
    return {"user_id": user.pk, "name": user.name, "kind": user.label}


def _figures(row: lists.Ranked) -> Json:
    fields = ("rating", "deviation", "matches", "wins", "provisional")
    stored = {field: getattr(row.rating, field) for field in fields}
    return {"rank": row.rank, **stored, "list": row.list_name, "flagged": row.flagged}
