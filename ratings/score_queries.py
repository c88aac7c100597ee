"""Reading the score boards."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count, islice
from typing import Any

from django.db.models import Count, F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from accounts.models import User
from engine.shapes import Json
from ratings.models import Board, RecentForm, RunScore
from ratings.queries import PAGE_SIZE

PERIODS = {"all": "All time", "month": "This month", "today": "Today"}


@dataclass(frozen=True)
class Listing:
    """Which rows of a board to show."""

    hide_bots: bool = True
    hide_programs: bool = False
    period: str = "all"
    page: int = 1

    def since(self) -> datetime | None:
        midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
        return {"today": midnight, "month": midnight.replace(day=1)}.get(self.period)

    def rows_of(self, ranked: QuerySet[Any]) -> list[tuple[int, Any]]:
        """The page's rows with their ranks, and one more if there is another page."""
        if self.hide_bots:
            ranked = ranked.exclude(user__kind=User.Kind.BOT)
        ranks: Iterator[int] = count(1)
        if self.hide_programs:
            # Hidden programs still take up their ranks, so everybody else's rank stays the same.
            are_programs = ranked.values_list("user__is_program", flat=True)
            ranks = (rank for rank, is_program in enumerate(are_programs, 1) if not is_program)
            ranked = ranked.exclude(user__is_program=True)
        start = (self.page - 1) * PAGE_SIZE
        found = ranked.select_related("user")[start : start + PAGE_SIZE + 1]
        return list(zip(islice(ranks, start, None), found, strict=False))


def boards_with_runs(game: str) -> QuerySet[Board]:
    """The most played first. A board with no run is not listed."""
    boards = Board.objects.filter(game=game).annotate(played=Count("scores"))
    return boards.filter(played__gt=0).order_by("-played", "pk")


def best_runs(board: Board, listing: Listing, *, on_device: bool) -> list[Json]:
    """Each player's best run. Of equal totals, the earlier is the better."""
    scores = RunScore.objects.filter(board=board, on_device=on_device)
    if since := listing.since():
        scores = scores.filter(finished_at__gte=since)
    order = ("-total", "finished_at", "pk")
    best = scores.defer("margins").annotate(
        own_rank=Window(RowNumber(), partition_by=F("user"), order_by=order),
        runs=Window(Count("pk"), partition_by=F("user")),
    )
    return [
        _row(rank, score, score.total) | {"on_device": on_device}
        for rank, score in listing.rows_of(best.filter(own_rank=1).order_by(*order))
    ]


def best_form(board: Board, listing: Listing) -> list[Json]:
    forms = RecentForm.objects.filter(board=board).order_by("provisional", "-margin", "pk")
    return [
        _row(rank, form, form.margin) | {"on_device": False, "provisional": form.provisional}
        for rank, form in listing.rows_of(forms)
    ]


def personal_bests(user: User) -> list[RunScore]:
    """The user's best run on each board."""
    own_rank = Window(RowNumber(), partition_by=[F("board"), F("on_device")], order_by="-total")
    scores = user.run_scores.defer("margins").annotate(own_rank=own_rank).filter(own_rank=1)
    return list(scores.select_related("board").order_by("board__game", "-total")[:PAGE_SIZE])


def _row(rank: int, entry: Any, score: float) -> Json:
    return {
        "rank": rank,
        "user_id": entry.user_id,
        "name": entry.user.name,
        "kind": entry.user.label,
        "score": score,
        "hands": entry.hands,
        "matches": entry.runs,
        "id": entry.match_key,
    }
