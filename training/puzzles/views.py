from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.visitors import visitor
from engine.catalog import GAMES
from engine.game import Game
from lab.puzzles import shipped
from lab.puzzles.puzzle import Puzzle
from ratings.game_field import chosen_game
from training.puzzles import difficulty, tries
from training.puzzles.models import FirstTry, OwnPuzzle

OWN_PER_PAGE = 20
FIRST_TRY = FirstTry.objects.filter(user=OuterRef("user"), puzzle=OuterRef("pk"))
"""Of the own puzzle in the outer query."""


@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    puzzle = difficulty.next_puzzle(visitor(request), chosen_game(request.GET).name)
    return _table(request, puzzle) if puzzle else _progress(request)


@never_cache
def one_puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    return _table(request, tries.find_puzzle(visitor(request), puzzle_id))


@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    return _progress(request)


def _table(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    user, game = visitor(request), puzzle.rule_book
    own = user.own_puzzles.filter(pk=puzzle.id).first() if user else None
    waiting = _own_puzzles(user, game).exclude(Exists(FIRST_TRY)).exclude(pk=puzzle.id)
    following = waiting.first() if own else None
    question, me = tries.question(user, puzzle), tries.standing(user, game.name)
    context = {
        "game": game,
        "games": _games(),
        "puzzle": question,
        "own": own,
        "waiting": waiting.count(),
        "house_rules": game.rules_in_words(game.rules(puzzle.rules))
        if own and puzzle.rules
        else [],
        "next": following.get_absolute_url()
        if following
        else f"{reverse('puzzles')}?game={game.name}",
        "page_data": {"puzzle": question, "me": me},
    }
    return render(request, "puzzles/puzzle.html", context)


def _progress(request: HttpRequest) -> HttpResponse:
    user, game = visitor(request), chosen_game(request.GET)
    puzzles = shipped.puzzles_of(game.name)
    missed = user.puzzle_tries.filter(puzzle__in=puzzles, right=False) if user else None
    context = {
        "game": game,
        "games": _games(),
        "me": tries.standing(user, game.name),
        "total": len(puzzles),
        "left": len(difficulty.untried(user, game.name)),
        "missed": [] if missed is None else missed.order_by("-pk"),
        "own": Paginator(_own_puzzles(user, game), OWN_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "puzzles/progress.html", context)


def _games() -> list[Game]:
    return [game for game in GAMES.values() if shipped.puzzles_of(game.name)]


def _own_puzzles(user: User | None, game: Game) -> QuerySet[OwnPuzzle]:
    """Each has `right`, which is None until it has been tried."""
    puzzles = user.own_puzzles.filter(game=game.name) if user else OwnPuzzle.objects.none()
    return puzzles.defer("stored").annotate(right=Subquery(FIRST_TRY.values("right")))
