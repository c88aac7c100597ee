"""The daily deal's page, its archive, and the two forms that open a table."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.visitors import user_or_new_guest, visitor
from games.links import shareable_origin
from ratings.game_field import chosen_game
from training.daily import archive, boards, deals, tables
from training.daily.fields import DayQuery, as_date
from training.daily.outcomes import outcome_of, page_of

RECENT_DAYS = 5
DAYS_PER_PAGE = 30


@never_cache
def day(request: HttpRequest) -> HttpResponse:
    game, query, user = chosen_game(request.GET), DayQuery.of(request.GET), visitor(request)
    deal = deals.find_deal(game, query.date)
    _, tomorrow = deals.publish(game)
    if deal == tomorrow:
        return redirect(f"{page_of(game.name)}#commitments")
    query.friends = query.friends and user is not None
    outcome = outcome_of(user, deal) if user else None
    board = query.board(request, deal)
    context = {
        "game": game,
        "deal": deal,
        "tomorrow": None if deal.has_ended else tomorrow,
        "seconds_left": int((deal.ends_at - timezone.now()).total_seconds()),
        "outcome": outcome,
        "share_text": outcome and outcome.share_text(shareable_origin(request).url),
        "query": query,
        "board": board,
        "players": boards.count_players(deal),
        # At Hold'em the bots win just what the player loses, so the column would add nothing.
        "shows_conceded": any(row.conceded != -row.score for row in board.rows),
        "days": archive.summaries(list(archive.ended_deals(game)[:RECENT_DAYS]), user),
    }
    return render(request, "daily/day.html", context)


@never_cache
def earlier_days(request: HttpRequest) -> HttpResponse:
    game = chosen_game(request.GET)
    deals.publish(game)
    page = Paginator(archive.ended_deals(game), DAYS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"game": game, "page": page, "days": archive.summaries(list(page), visitor(request))}
    return render(request, "daily/archive.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    game = chosen_game(request.GET)
    return redirect(tables.open_attempt(user_or_new_guest(request), game))


@require_POST
def practise(request: HttpRequest) -> HttpResponse:
    deal = deals.find_deal(chosen_game(request.GET), as_date(request.GET.get("date", ""), "`date`"))
    return redirect(tables.open_practice(user_or_new_guest(request), deal))
