"""Writing the score boards, on which runs against bots are ranked."""

from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from common.locks import exclusive
from engine.game import Game
from engine.rules import Rules
from ratings.models import Board, RecentForm, RunScore

FORM_HANDS = 100


class Tally(NamedTuple):
    total: int
    margins: list[tuple[float, float]]
    """For each hand, oldest first: when it was dealt, and its margin."""


def board_level(labels: list[str]) -> str:
    return labels[0] if len(set(labels)) == 1 else "+".join(sorted(labels))


def board_for(game: Game, rules: Rules, labels: list[str]) -> Board:
    return Board.objects.get_or_create(
        game=game.name,
        ruleset=game.run_ruleset(rules),
        seats=len(labels) + 1,
        level=board_level(labels),
    )[0]


def count_run(
    match_key: str, board: Board, tallies: dict[int, Tally], on_device: bool, at: datetime
) -> None:
    """Puts a run on its board. Repeating the call changes nothing. `tallies` is by user id."""
    with exclusive(f"board:{board.pk}"):
        for user_id, (total, margins) in tallies.items():
            RunScore.objects.get_or_create(
                match_key=match_key,
                user_id=user_id,
                defaults={
                    "board": board,
                    "total": total,
                    "hands": len(margins),
                    "margins": margins[-FORM_HANDS:],
                    "on_device": on_device,
                    "finished_at": at,
                },
            )
            _update_form(board.pk, user_id)


def remove_run(match_key: str) -> None:
    for score in RunScore.objects.filter(match_key=match_key):
        with exclusive(f"board:{score.board_id}"):
            score.delete()
            _update_form(score.board_id, score.user_id)


def _update_form(board_id: int, user_id: int) -> None:
    runs = RunScore.objects.filter(board_id=board_id, user_id=user_id, on_device=False)
    # Each run has at least one hand, so this many runs are always enough.
    latest = list(runs.order_by("-finished_at", "-pk")[:FORM_HANDS])
    if not latest:
        RecentForm.objects.filter(board_id=board_id, user_id=user_id).delete()
        return
    # Hands are sorted by when they were dealt. If they were sorted by when their run ended, a
    # player could keep a good run open and end it last, to push newer bad hands out of the mean.
    hands = sorted((hand for run in latest for hand in run.margins), key=lambda hand: hand[0])
    margins = [margin for _, margin in hands[-FORM_HANDS:]]
    RecentForm.objects.update_or_create(
        board_id=board_id,
        user_id=user_id,
        defaults={
            "margin": fmean(margins),
            "hands": len(margins),
            "runs": runs.count(),
            "provisional": len(margins) < FORM_HANDS,
            "match_key": latest[0].match_key,
        },
    )
