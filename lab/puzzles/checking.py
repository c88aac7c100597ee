"""Tries finished puzzles on a third sample of deals, which had no part in choosing them."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from engine.shapes import Json
from lab.puzzles.judging import CONFIRMING_DEALS, Sample, Solution, has_one_answer
from lab.puzzles.puzzle import Puzzle

CLEAR_AT = 2
"""In standard errors."""


def check_puzzles(puzzles: Iterable[Puzzle], seed: str) -> Json:
    """Counts the puzzles that survive, and those that would be confirmed all over again.

    A puzzle survives if the answer still clearly beats every move that it calls wrong, and no move
    that it calls right has fallen behind by the margin.
    """
    counts = dict.fromkeys(("puzzles", "survive", "confirmed_again"), 0)
    themes: Counter[str] = Counter()
    for puzzle in puzzles:
        position, parse = puzzle.position(), puzzle.rule_book.parse_move
        sample = Sample(position, CONFIRMING_DEALS, Random(f"check:{seed}:{puzzle.id}"))
        marks = {parse(row.move): bool(row.is_right) for row in puzzle.figures}
        best = parse(puzzle.figures[0].move)
        counts["puzzles"] += 1
        counts["survive"] += all(
            sample.gap(sample.leader(), move) < position.margin
            if is_right
            else sample.gap(best, move) > CLEAR_AT * sample.error(best, move)
            for move, is_right in marks.items()
        )
        again = Solution(sample.figures(best), parse(puzzle.tempting))
        is_the_same = marks == {figure.move: figure.is_right for figure in again.figures}
        counts["confirmed_again"] += is_the_same and has_one_answer(position, again)
        themes[position.theme(best, again.tempting)] += 1
    return counts | {"themes": dict(themes.most_common())}
