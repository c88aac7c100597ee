"""The ladder's two lists, one for people and one for programs."""

from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from ratings.queries import PAGE_SIZE
from training.ladder.models import LadderRating
from training.luck.flags import flagged_users, is_flagged

PEOPLE, PROGRAMS = LISTS = ("people", "programs")


class Ranked(NamedTuple):
    rating: LadderRating
    list_name: str
    rank: int | None
    """None for a player who is on neither list."""

    @property
    def flagged(self) -> bool:
        """Whether they are with the programs only because their moves match the expert's."""
        return self.list_name == PROGRAMS and not self.rating.user.is_program

    @property
    def page(self) -> int:
        return ((self.rank or 1) - 1) // PAGE_SIZE + 1


class ListPage(NamedTuple):
    rows: list[Ranked]
    number: int
    has_next: bool


def list_page(game: str, list_name: str, page: int) -> ListPage:
    start = (page - 1) * PAGE_SIZE
    found = list(_listed(game, list_name).select_related("user")[start : start + PAGE_SIZE + 1])
    rows = [Ranked(each, list_name, rank) for rank, each in enumerate(found[:PAGE_SIZE], start + 1)]
    return ListPage(rows, page, has_next=len(found) > PAGE_SIZE)


def ranked(rating: LadderRating) -> Ranked:
    list_name = PROGRAMS if rating.user.is_program or is_flagged(rating.user_id) else PEOPLE
    listed = _listed(rating.game, list_name)
    if not listed.filter(pk=rating.pk).exists():
        return Ranked(rating, list_name, None)
    is_higher = Q(rating__gt=rating.rating) | Q(rating=rating.rating, user__lt=rating.user_id)
    is_ahead = (
        Q(provisional=False) | is_higher
        if rating.provisional
        else (Q(provisional=False) & is_higher)
    )
    return Ranked(rating, list_name, listed.filter(is_ahead).count() + 1)


def _listed(game: str, list_name: str) -> QuerySet[LadderRating]:
    """Established players come first. Deleted and banned accounts are left out."""
    ratings = LadderRating.objects.filter(game=game, user__is_active=True)
    ratings = ratings.exclude(user__banned_until__gt=timezone.now())
    is_program = Q(user__is_program=True) | Q(user__in=flagged_users())
    ratings = ratings.filter(is_program if list_name == PROGRAMS else ~is_program)
    return ratings.order_by("provisional", "-rating", "user")
