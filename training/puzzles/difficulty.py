"""Rates puzzles and players on one Elo scale, and picks a player's next puzzle."""

from functools import cache
from random import Random

from accounts.models import User
from lab.puzzles import shipped
from lab.puzzles.puzzle import Puzzle
from training.puzzles.models import FIRST_RATING, Difficulty

EASIEST, HARDEST = 800, 2000
FIRST_STEP, LEAST_STEP = 160, 24
"""The most that one try moves a player's rating: at first, and after many tries."""
PUZZLE_STEP = 12
AIM_BELOW = 100
"""A player solves about two in three of the puzzles that are this far below their rating."""
SPREAD = 150


@cache
def estimates(game: str) -> dict[str, float]:
    """Ranks a game's puzzles from easiest to hardest, and spreads them evenly over the scale."""
    ranked = sorted(shipped.puzzles_of(game).values(), key=_hardness)
    step = (HARDEST - EASIEST) / max(1, len(ranked) - 1)
    return {puzzle.id: EASIEST + place * step for place, puzzle in enumerate(ranked)}


def _hardness(puzzle: Puzzle) -> float:
    """More ways to go wrong make a puzzle harder, and so does a runner-up that is close."""
    wrong = [row for row in puzzle.figures if not row.is_right]
    closeness = wrong[0].error / (puzzle.figures[0].gain - wrong[0].gain)
    return float(closeness * (len(wrong) / (len(puzzle.figures) - len(wrong))) ** 0.5)


def rating_of(puzzle: Puzzle) -> float:
    moved = Difficulty.objects.filter(puzzle=puzzle.id).first()
    return estimates(puzzle.game)[puzzle.id] + (moved.shift if moved else 0)


def surprise(player: float, puzzle: float, is_right: bool) -> float:
    """The result less the chance of solving, from -1 to 1."""
    return float(is_right - 1 / (1 + 10 ** ((puzzle - player) / 400)))


def step_after(tries: int) -> float:
    return float(max(LEAST_STEP, FIRST_STEP / (1 + tries / 2) ** 0.5))


def untried(user: User | None, game: str) -> set[str]:
    tried = user.puzzle_tries.filter(game=game).values_list("puzzle", flat=True) if user else ()
    return shipped.puzzles_of(game).keys() - set(tried)


def next_puzzle(user: User | None, game: str) -> Puzzle | None:
    """An untried puzzle near the player's rating. Asking again gives the same one, unless other
    people's tries have changed its rating."""
    ratings = {puzzle: estimates(game)[puzzle] for puzzle in sorted(untried(user, game))}
    if not ratings:
        return None
    for moved in Difficulty.objects.filter(puzzle__in=ratings):
        ratings[moved.puzzle] += moved.shift
    player = user and user.puzzle_ratings.filter(game=game).first()
    random = Random(f"{user and user.pk}:{len(ratings)}")
    aim = (player.rating if player else FIRST_RATING) - AIM_BELOW + random.uniform(-SPREAD, SPREAD)
    return shipped.puzzles_of(game)[min(ratings, key=lambda puzzle: abs(ratings[puzzle] - aim))]
