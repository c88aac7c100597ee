"""The ladder's page, and its button."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.names import BOT_NAMES
from accounts.visitors import user_or_new_guest, visitor
from common.fields import QueryCheck, choice
from lab.ladder.rating import ESTABLISHED_AFTER
from lab.ladder.rungs import ladder_of
from ratings.game_field import chosen_game
from ratings.views import PageQuery
from training.ladder import lists, pairing
from training.ladder.models import Entry

RECENT_MATCHES = 5


class ListQuery(PageQuery):
    list: Annotated[str, choice(lists.LISTS, QueryCheck)] = lists.PEOPLE


@never_cache
def ladder(request: HttpRequest) -> HttpResponse:
    game, query, user = chosen_game(request.GET), ListQuery.of(request.GET), visitor(request)
    own_ladder = ladder_of(game.name)
    mine = user.ladder_ratings.filter(game=game.name).first() if user else None
    recent = Entry.objects.filter(user=user, game=game.name, counts=True).order_by("-number")
    steps = [(n + 1, rung, BOT_NAMES[n]) for n, rung in enumerate(own_ladder.rungs)][::-1]
    context = {
        "game": game,
        "ladder": own_ladder,
        "steps": steps,
        "above_me": sum(rung.rating > mine.rating for rung in own_ladder.rungs) if mine else None,
        "me": lists.ranked(mine) if mine else None,
        "opponent": pairing.next_opponent(user, own_ladder),
        "unfinished": pairing.unfinished(user, own_ladder) if user else None,
        "recent": recent.select_related("match")[:RECENT_MATCHES] if mine else [],
        "list_name": query.list,
        "list_names": lists.LISTS,
        "page": lists.list_page(game.name, query.list, query.page),
        "established_after": ESTABLISHED_AFTER,
    }
    return render(request, "ladder/ladder.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    """The game may be in the form or in the address."""
    own_ladder = ladder_of(
        chosen_game(request.POST if "game" in request.POST else request.GET).name
    )
    return redirect(pairing.room_for(user_or_new_guest(request), own_ladder))
