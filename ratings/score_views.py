from typing import Annotated, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common.fields import QueryCheck, QueryFlag, choice
from common.parsing import LAST_ID, whole_number
from engine.game import Game
from engine.shapes import Json
from ratings import score_queries
from ratings.game_field import chosen_game
from ratings.models import Board
from ratings.queries import PAGE_SIZE
from ratings.score_queries import PERIODS, Listing
from ratings.scores import FORM_HANDS
from ratings.views import PageQuery

RANKINGS = {"best": "Best run", "form": "Form"}
MOST_BOARDS = 200


class ScorePage(NamedTuple):
    rows: list[Json]
    has_next: bool


class ScoresQuery(PageQuery):
    ranking: Annotated[str, choice(RANKINGS, QueryCheck)] = "best"
    period: Annotated[str, choice(PERIODS, QueryCheck)] = "all"
    hide_bots: QueryFlag = True

    def lists(self, board: Board) -> list[ScorePage]:
        """The board's form, or its best runs: those on the server, then those on devices."""
        listing = Listing(self.hide_bots, self.hide_programs, self.period, self.page)
        if self.ranking == "form":
            found = [score_queries.best_form(board, listing)]
        else:
            found = [score_queries.best_runs(board, listing, on_device=on) for on in (False, True)]
        return [ScorePage(rows[:PAGE_SIZE], len(rows) > PAGE_SIZE) for rows in found]


def score_board(request: HttpRequest) -> HttpResponse:
    game = chosen_game(request.GET)
    boards = list(score_queries.boards_with_runs(game.name)[:MOST_BOARDS])
    board = _chosen_board(request, game) or next(iter(boards), None)
    query = ScoresQuery.of(request.GET)
    pages = query.lists(board) if board else []
    context = {
        "game": game,
        "boards": boards if board is None or board in boards else [board, *boards],
        "board": board,
        "rankings": RANKINGS,
        "ranking": query.ranking,
        "periods": PERIODS,
        "listing": query,
        "tables": [page.rows for page in pages],
        "has_next": any(page.has_next for page in pages),
        "form_hands": FORM_HANDS,
    }
    return render(request, "ratings/scores.html", context)


def _chosen_board(request: HttpRequest, game: Game) -> Board | None:
    boards, run = Board.objects.filter(game=game.name), request.GET.get("run", "")
    number = whole_number(request.GET, "board", default=0, low=1, high=LAST_ID)
    if not number and run.isalnum():
        return boards.filter(scores__match_key=run).first()
    return boards.filter(pk=number).first()
