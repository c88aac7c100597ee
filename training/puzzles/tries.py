"""Finds a puzzle for a visitor, and marks their move."""

from contextlib import AbstractContextManager

from django.db.models import F
from django.urls import reverse

from accounts.models import User
from common.locks import exclusive
from common.refusals import RefusedError
from engine.shapes import Json
from lab.puzzles import shipped
from lab.puzzles.puzzle import Puzzle
from training.puzzles import difficulty
from training.puzzles.models import Difficulty, FirstTry, PuzzleRating

SETTLED_AFTER = 5
"""A player's first few tries say little about a puzzle, so they do not move its rating."""


def find_puzzle(user: User | None, puzzle_id: str) -> Puzzle:
    name = puzzle_id.strip().lower()
    if puzzle := shipped.find(name):
        return puzzle
    if user and name.isascii() and name.isalnum():
        for own in user.own_puzzles.filter(pk=name):
            return own.puzzle()
    message = "There is no such puzzle. One from a player’s own match opens only for that player."
    raise RefusedError("not_found", message, 404)


def is_own(puzzle: Puzzle) -> bool:
    return shipped.find(puzzle.id) is None


def question(user: User | None, puzzle: Puzzle) -> Json:
    """All that may be shown before a try."""
    return puzzle.question() | {
        "id": puzzle.id,
        "url": reverse("puzzle", args=[puzzle.id]),
        "game": puzzle.game,
        "own": is_own(puzzle),
        "rating": None if is_own(puzzle) else round(difficulty.rating_of(puzzle)),
        "tried": bool(user and user.puzzle_tries.filter(puzzle=puzzle.id).exists()),
    }


def standing(user: User | None, game: str) -> Json | None:
    rows = user.puzzle_ratings.filter(game=game).values("rating", "tries", "solved") if user else ()
    return next(map(dict, rows), None)


def try_move(user: User, puzzle: Puzzle, text: str) -> Json:
    counted_as, game = puzzle.counts_as(text), puzzle.rule_book
    is_right, move = puzzle.is_right(counted_as), game.format_move(game.parse_move(text))
    with player_lock(user.pk):
        if not User.objects.filter(pk=user.pk).exclude(kind=User.Kind.DELETED).exists():
            raise RefusedError("unauthorized", "This account has been deleted.", 401)
        first = user.puzzle_tries.filter(puzzle=puzzle.id).first()
        counts = first is None
        if first is None:
            change = None if is_own(puzzle) else _rate(user, puzzle, is_right)
            first = FirstTry.objects.create(
                user=user,
                puzzle=puzzle.id,
                game=game.name,
                move=move,
                right=is_right,
                change=change,
            )
    return {
        "right": is_right,
        "counted_as": counted_as,
        "is_first": counts,
        "first_try": {"move": first.move, "right": first.right, "change": first.change},
        "me": standing(user, puzzle.game),
        "explanation": puzzle.explanation(),
    }


def forget(user: User) -> None:
    with player_lock(user.pk):
        for rows in (user.puzzle_tries, user.puzzle_ratings, user.own_puzzles):
            rows.all().delete()


def player_lock(user_id: int) -> AbstractContextManager[None]:
    return exclusive(f"puzzles:{user_id}")


def _rate(user: User, puzzle: Puzzle, is_right: bool) -> float:
    player, _ = PuzzleRating.objects.get_or_create(user=user, game=puzzle.game)
    surprise = difficulty.surprise(player.rating, difficulty.rating_of(puzzle), is_right)
    if player.tries >= SETTLED_AFTER and not user.is_program:
        Difficulty.objects.get_or_create(puzzle=puzzle.id)
        shift = F("shift") - difficulty.PUZZLE_STEP * surprise
        Difficulty.objects.filter(puzzle=puzzle.id).update(shift=shift)
    change = difficulty.step_after(player.tries) * surprise
    player.rating += change
    player.tries += 1
    player.solved += is_right
    player.save()
    return change
