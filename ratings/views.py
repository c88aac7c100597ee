from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from accounts.visitors import api_route, visitor
from common.parsing import chosen_game, whole_number, yes_or_no
from engine.catalog import find_game
from ratings import queries, ranks
from ratings.score_views import score_rows
from ratings.skill import ESTABLISHED_AFTER


def leaderboard(request: HttpRequest) -> HttpResponse:
    game = chosen_game(request.GET)
    user = visitor(request)
    mine = user and user.ratings.filter(game=game.name, matches__gt=0).first()
    my_rank = ranks.rank(mine) if mine else 0
    context = {
        "game": game,
        "search": request.GET.get("q", ""),
        "established": _page(request, game.name, "page", provisional=False),
        "provisional": _page(request, game.name, "provisional_page", provisional=True),
        "established_after": ESTABLISHED_AFTER,
        "mine": mine,
        "my_rank": my_rank,
        "my_page": (my_rank - 1) // queries.PAGE_SIZE + 1,
    }
    return render(request, "ratings/leaderboard.html", context)


@api_route("GET")
def leaderboard_rows(request: HttpRequest) -> HttpResponse:
    game = find_game(request.GET.get("game", ""))
    if "ruleset" in request.GET:
        return JsonResponse(score_rows(request, game))
    pages = [_page(request, game.name, "page", provisional=each) for each in (False, True)]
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
    return JsonResponse({"rows": rows, "more": any(page.has_next for page in pages)})


def _page(request: HttpRequest, game: str, field: str, *, provisional: bool) -> queries.BoardPage:
    number = whole_number(request.GET, field, default=1, low=1, high=queries.LAST_PAGE)
    search = request.GET.get("q", "")
    return queries.board_page(
        game,
        provisional=provisional,
        page=number,
        search=search,
        hide_programs=yes_or_no(request.GET, "hide_programs", default=False),
    )
