"""The puzzles that come with the site, in a file for each game with a puzzle on each line."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from pathlib import Path

from lab.puzzles.games import KINDS
from lab.puzzles.puzzle import Puzzle

FOLDER = Path(__file__).parent
COUNT = 220
SEED = "1"


@cache
def puzzles_of(game: str) -> dict[str, Puzzle]:
    """By id. A game with no way to judge its positions has none."""
    lines = _file(FOLDER, game).read_text("utf-8").splitlines() if game in KINDS else []
    puzzles = (Puzzle(game, **json.loads(line)) for line in lines)
    return {puzzle.id: puzzle for puzzle in puzzles}


def find(puzzle_id: str) -> Puzzle | None:
    return next(filter(None, (puzzles_of(game).get(puzzle_id) for game in KINDS)), None)


def save(game: str, puzzles: Iterable[Puzzle], folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    _file(folder, game).write_text("".join(map(_line, puzzles)), "utf-8")
    return _file(folder, game)


def _line(puzzle: Puzzle) -> str:
    fields = asdict(puzzle)
    del fields["game"], fields["later_hand"]
    return json.dumps(fields, separators=(",", ":")) + "\n"


def _file(folder: Path, game: str) -> Path:
    return folder / f"{game}.jsonl"
