"""Tells the moderators of a person who finds the expert's move too often to be playing unaided."""

from django.db.models import QuerySet

from accounts.models import User
from games.models import Match
from lab.best_moves import matches_the_expert
from moderation import reports
from moderation.models import Report

SIGNAL = "Chose the expert's move in nearly every hard decision of their recent rated matches."
"""Open reports are found by these words, so changing them needs a data migration."""
MOST_MATCHES = 100


def review(match: Match) -> None:
    """Follows the measurements. A program may use any help that it likes."""
    if not match.rated:
        return
    for figures in match.figures.filter(hard_decisions__gt=0).select_related("user"):
        user = figures.user
        if user.label in ("guest", "member") and _is_suspect(user, match.game):
            reports.signal(user, SIGNAL, match)


def flagged_users() -> QuerySet[Report, int]:
    """Their ids, for a subquery. A flag stands until a moderator closes its case."""
    return _signals().filter(is_open=True).values_list("subject", flat=True)


def is_flagged(user_id: int) -> bool:
    return flagged_users().filter(subject=user_id).exists()


def _signals() -> QuerySet[Report]:
    return Report.objects.filter(kind=Report.Kind.SIGNAL, text=SIGNAL)


def _is_suspect(user: User, game: str) -> bool:
    recent = user.figures.counted().filter(game=game, match__rated=True).order_by("-finished_at")
    # What a moderator has already been shown does not raise a second case.
    if last := _signals().filter(subject=user).order_by("-made_at").first():
        recent = recent.filter(finished_at__gt=last.made_at)
    counts = recent.values_list("hard_decisions", "hard_best_moves")
    return matches_the_expert(counts[:MOST_MATCHES])
