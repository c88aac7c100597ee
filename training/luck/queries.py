"""A match's figures, as the API gives them."""

from engine.shapes import Json
from games.models import Match
from training.luck.models import Figures, Measurement


def luck_of(match: Match) -> Json | None:
    """None for a match that is still in play, or that will never have figures."""
    if match.verdict not in (Match.Verdict.PENDING, Match.Verdict.VALID):
        return None
    if not match.may_show_seeds:
        return {"status": "held_back"}
    if not Measurement.objects.filter(match=match, due_at=None).exists():
        return {"status": "pending"}
    seats = list(match.figures.order_by("seat"))
    if not seats:
        return None
    return {
        "status": "ready",
        "hands": seats[0].hands,
        "weighed_hands": seats[0].weighed_hands,
        "cut_short": seats[0].cut_short,
        "seats": list(map(_seat, seats)),
    }


def _seat(figures: Figures) -> Json:
    return {
        "seat": figures.seat,
        "margin": round(figures.margin, 2),
        "luck": round(figures.luck, 2),
        "adjusted_margin": round(figures.adjusted_margin, 2),
        "decisions": figures.decisions,
        "best_moves": figures.best_moves,
    }
