from dataclasses import asdict

from django.utils import timezone

from analysis.models import Review
from lab.puzzles import shipped
from tests.site.permissions import EVERYBODY, IN_GOOD_STANDING
from training.puzzles.models import OwnPuzzle

ROUTES = [
    ("GET", "/puzzles", None, EVERYBODY),
    ("GET", "/puzzles/progress", None, EVERYBODY),
    ("GET", "/puzzles/{puzzle}", None, EVERYBODY),
    ("GET", "/puzzles/{own_puzzle}", None, "member"),
    ("GET", "/api/v1/puzzles?game=eights", None, EVERYBODY),
    ("GET", "/api/v1/puzzles/{puzzle}", None, EVERYBODY),
    ("GET", "/api/v1/puzzles/{own_puzzle}", None, "member"),
    ("POST", "/api/v1/puzzles/{puzzle}/try", {"move": "{puzzle_move}"}, IN_GOOD_STANDING),
    ("POST", "/api/v1/puzzles/{own_puzzle}/try", {"move": "{puzzle_move}"}, "member"),
    ("POST", "/api/v1/matches/{done}/puzzles", {}, IN_GOOD_STANDING),
    ("POST", "/api/v1/matches/{live}/puzzles", {}, ""),
]


def furnish(people, facts):
    puzzle = next(iter(shipped.puzzles_of("eights").values()))
    own = OwnPuzzle.objects.create(
        id="0a0a0a0a0a0a",
        user=people["member"],
        match_id=facts["done"],
        move=0,
        game="eights",
        stored=asdict(puzzle),
    )
    review = {"playouts": 1, "hands": [], "seats": []}
    Review.objects.create(pk=facts["done"], asked_at=timezone.now(), result=review)
    return {"puzzle": puzzle.id, "own_puzzle": own.pk, "puzzle_move": puzzle.tempting}
