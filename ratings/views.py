from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.visitors import visitor
from common.fields import QueryFields, QueryFlag, query_between
from common.parsing import whole_number
from engine.game import Game
from ratings import queries, ranks
from ratings.game_field import chosen_game
from ratings.queries import LAST_PAGE
from ratings.skill import ESTABLISHED_AFTER


class PageQuery(QueryFields):
    page: Annotated[int, query_between(1, LAST_PAGE)] = 1
    hide_programs: QueryFlag = False


class RatingsQuery(PageQuery):
    q: str = ""
    """Part of a name."""

    def ratings(self, game: Game, page: int, *, provisional: bool) -> queries.BoardPage:
        return queries.board_page(
            game.name,
            provisional=provisional,
            page=page,
            search=self.q,
            hide_programs=self.hide_programs,
        )


def leaderboard(request: HttpRequest) -> HttpResponse:
    game, query = chosen_game(request.GET), RatingsQuery.of(request.GET)
    lower_page = whole_number(request.GET, "provisional_page", default=1, low=1, high=LAST_PAGE)
    user = visitor(request)
    mine = user and user.ratings.filter(game=game.name, matches__gt=0).first()
    my_rank = ranks.rank(mine) if mine else 0
    context = {
        "game": game,
        "search": query.q,
        "established": query.ratings(game, query.page, provisional=False),
        "provisional": query.ratings(game, lower_page, provisional=True),
        "established_after": ESTABLISHED_AFTER,
        "mine": mine,
        "my_rank": my_rank,
        "my_page": (my_rank - 1) // queries.PAGE_SIZE + 1,
    }
    return render(request, "ratings/leaderboard.html", context)
