"""Each game's rules page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from engine.catalog import GAMES


def first_game(request: HttpRequest) -> HttpResponse:
    return redirect("rules", next(iter(GAMES)))


def rules(request: HttpRequest, name: str) -> HttpResponse:
    """A game with no template of its own gets the base one, which lists its options and bots."""
    game = GAMES.get(name.lower())
    if game is None:
        raise Http404
    return render(request, [f"rules/{game.name}.html", "rules/base.html"], {"game": game})
