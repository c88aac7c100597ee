from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts import friends
from accounts.models import User
from accounts.users import find_user, user_by_id
from accounts.visitors import visitor
from common.parsing import chosen_game
from games.models import Match, MatchQuerySet
from games.seeks import open_seeks
from games.start_screen import rule_fields
from games.summaries import listed_for, summaries
from ratings import queries, ranks, score_queries
from ratings.chart import draw_chart

LOBBY_ROWS = 8
MATCHES_PER_PAGE = 20


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    game = chosen_game(request.GET)
    best = queries.board_page(game.name, provisional=False).rows
    context = _lobby(request) | {
        "game": game,
        "rule_fields": rule_fields(game),
        "opponent_counts": range(1, game.max_seats),
        "people_counts": range(2, game.max_seats + 1),
        "bot_counts": range(game.max_seats - 1),
        "best": (best or queries.board_page(game.name, provisional=True).rows)[:5],
    }
    return render(request, "pages/home.html", context)


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/lobby.html", _lobby(request))


def profile(request: HttpRequest, name: str) -> HttpResponse:
    return _profile(request, find_user(name))


def profile_by_id(request: HttpRequest, user_id: int) -> HttpResponse:
    """The profile's lasting address, which a change of name does not move."""
    return _profile(request, user_by_id(user_id))


@never_cache
def _profile(request: HttpRequest, player: User) -> HttpResponse:
    user = visitor(request)
    paginator = Paginator(listed_for(player, user).with_players(), MATCHES_PER_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    ratings = [
        {
            "rating": rating,
            "game": rating.rule_book,
            "rank": ranks.rank(rating) if rating.listed else None,
            "chart": draw_chart(queries.history(player, rating.game)),
        }
        for rating in player.ratings.filter(matches__gt=0).order_by("game")
    ]
    matches = [
        {
            "match": match,
            "own": next(seat for seat in summary["seats"] if seat["user_id"] == player.pk),
            "others": [seat for seat in summary["seats"] if seat["user_id"] != player.pk],
        }
        for match, summary in zip(page, summaries(list(page)), strict=True)
    ]
    context = {
        "player": player,
        "relation": friends.relation(user, player) if user else "",
        "ratings": ratings,
        "best_runs": score_queries.personal_bests(player),
        "matches": matches,
        "page": page,
    }
    return render(request, "pages/profile.html", context)


def _lobby(request: HttpRequest) -> dict[str, object]:
    user = visitor(request)
    newest = Match.objects.open().order_by("-opened_at")
    attended = Match.objects.open().filter(seats__process__gt="")
    return {
        "waiting": _listed(open_seeks().with_one_chair_taken().filter(pk__in=attended)),
        "in_play": _listed(newest.filter(public=True, dealt_at__isnull=False, pk__in=attended)),
        "own_tables": _listed(newest.seating(user)) if user else [],
    }


def _listed(matches: MatchQuerySet) -> list[Match]:
    return list(matches.with_players()[:LOBBY_ROWS])
