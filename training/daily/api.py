"""The routes of the daily deal."""

import datetime
from typing import Annotated, NotRequired

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Query, Router
from typing_extensions import TypedDict

from accounts.api import Kind, Person
from accounts.models import User
from accounts.visitors import known_user, visitor
from common.api import Answer, JsonBody
from common.fields import Check, Fields
from engine.shapes import Json
from games import answers
from games.api import room_answer
from ratings.game_field import Game
from training.daily import boards, deals, tables
from training.daily.fields import DayQuery, as_date
from training.daily.models import ONE_DAY, DailyDeal
from training.daily.outcomes import outcome_of

router = Router()


class DailyGame(Fields):
    game: Game


@router.post("daily", response=answers.Room)
def play_daily(request: HttpRequest, body: JsonBody[DailyGame]) -> HttpResponse:
    """Your one room for today's deal. Asking again gives the same room."""
    return room_answer(request, tables.open_attempt(known_user(request), body.game))


class PastDay(DailyGame):
    date: Annotated[datetime.date, Check(as_date)]


@router.post("daily/practice", response=answers.Room)
def practise_daily(request: HttpRequest, body: JsonBody[PastDay]) -> HttpResponse:
    """A room with the deal of a day that has ended. It counts for nothing."""
    deal = deals.find_deal(body.game, body.date)
    return room_answer(request, tables.open_practice(known_user(request), deal))


class DailyQuery(DayQuery):
    game: Game


class DailyRow(Person):
    """`conceded` is what the bots scored together. `id` is the match, once the day has ended."""

    rank: int
    kind: Kind
    score: int
    conceded: int
    id: NotRequired[str]


class OwnDaily(TypedDict):
    """`id` is your room, if you have one. `rank` and `score` are null unless you are listed."""

    id: str | None
    rank: int | None
    score: int | None
    streak: int
    best_streak: int


class Daily(Answer):
    """One day's deal, and a page of its board. `master` is left out until the day has ended."""

    game: Game
    date: datetime.date
    rules: answers.Rules
    bots: list[str]
    commitment: answers.Digest
    published_at: datetime.datetime
    published_in_advance: bool
    ends_at: datetime.datetime
    master: NotRequired[answers.Digest]
    next_commitment: answers.Digest | None
    players: int
    rows: list[DailyRow]
    more: bool
    me: OwnDaily | None


@router.get("daily", response=Daily, auth=None)
def daily(request: HttpRequest, query: Query[DailyQuery]) -> HttpResponse:
    """A day's commitment and its board."""
    deal, user = deals.find_deal(query.game, query.date), visitor(request)
    board = query.board(request, deal)
    following = DailyDeal.objects.filter(game=deal.game, date=deal.date + ONE_DAY)
    answer = {
        "game": deal.game,
        "date": deal.date,
        "rules": deal.rules,
        "bots": deal.bots,
        "commitment": deal.commitment,
        "published_at": deal.published_at,
        "published_in_advance": deal.published_in_advance,
        "ends_at": deal.ends_at,
        "next_commitment": following.values_list("commitment", flat=True).first(),
        "players": boards.count_players(deal),
        "rows": [_row(row, deal) for row in board.rows],
        "more": board.has_next,
        "me": _own(user, deal) if user else None,
    }
    return JsonResponse(answer | ({"master": master} if (master := deal.shown_master) else {}))


def _row(row: boards.Row, deal: DailyDeal) -> Json:
    return {
        "rank": row.rank,
        "user_id": row.user.pk,
        "name": row.user.name,
        "kind": row.user.label,
        "score": row.score,
        "conceded": row.conceded,
    } | ({"id": row.match_id} if deal.has_ended else {})


def _own(user: User, deal: DailyDeal) -> OwnDaily:
    outcome = outcome_of(user, deal)
    match, row = outcome.match, outcome.row
    return {
        "id": match.pk if match else None,
        "rank": row.rank if row else None,
        "score": row.score if row else None,
        "streak": outcome.streak.current,
        "best_streak": outcome.streak.best,
    }
