"""Looks for puzzles in seeded hands that bots play."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random

from engine.fairdeal import Deal, digest
from engine.game import Game
from engine.match import Match, start_match
from lab.puzzles.games import KINDS, position_in
from lab.puzzles.judging import SEARCH_DEALS, Solution, confirm, has_one_answer, search
from lab.puzzles.puzzle import Puzzle, spell_actions

LARGEST_THEME = 0.2
"""No theme gets more than this share of a game's puzzles."""
MOST_CARDS = 9
"""A longer hand makes a chore of a puzzle."""
MOST_MOVES = 70


def find_puzzles(game: Game, wanted: int, seed: str) -> Iterator[Puzzle]:
    """The same seed gives the same puzzles. It takes at most one from a hand."""
    themes: Counter[str] = Counter()
    seen: set[str] = set()
    for number in count():
        if themes.total() == wanted:
            return
        master = f"{seed}:{number}"
        random = Random(f"{game.name}:{master}")
        full = {theme for theme, found in themes.items() if found >= LARGEST_THEME * wanted}
        seating = KINDS[game.name].seating(game, random)
        match = start_match(game, game.rules(seating.rules), len(seating.bots), Deal(master, []))
        while match.actions < MOST_MOVES and (due := match.due(seating.bots)):
            if due[0] in seating.solvers and (found := _solve(match, full, random)):
                if (cards := _cards_in_sight(match)) not in seen:
                    seen.add(cards)
                    themes[found[0]] += 1
                    name = digest(f"{game.name}:{master}:{spell_actions(match)}")[:8]
                    yield Puzzle.at(match, name, found[1])
                break
            match.play(*due)


def _solve(match: Match, full: set[str], random: Random) -> tuple[str, Solution] | None:
    if len(match.view(match.hand.turn)["hand"]) > MOST_CARDS:
        return None
    if (position := position_in(match)) is None:
        return None
    obvious, best = position.obvious(), None
    if set(position.moves) <= set(obvious):
        return None
    for deals in SEARCH_DEALS:
        best = search(position, obvious, random, deals)
        if best is None or position.theme(best, obvious[0]) in full:
            return None
    solution = None if best is None else confirm(position, best, obvious, random)
    if solution is None or not has_one_answer(position, solution):
        return None
    if position.is_too_easy(solution.best, {each.move: each.wins for each in solution.figures}):
        return None
    return position.theme(solution.best, solution.tempting), solution


def _cards_in_sight(match: Match) -> str:
    view = match.view(match.hand.turn)
    return f"{sorted(view['hand'])} {view.get('board')} {view.get('top')}"
