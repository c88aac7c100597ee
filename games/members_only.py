"""Keeps outsiders away from a club's tables: their pages, routes, sockets and chat."""

from collections.abc import Callable

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts import tokens
from accounts.models import User
from accounts.visitors import visitor
from common.middleware import refuse
from common.refusals import RefusedError
from common.statements import Argument, Statement
from games.models import Match, Seat
from table.terms import Source

ADMITTERS: list[Callable[[str, User | None], bool]] = []
"""Each takes a match's id and a visitor. The app that opens a club's tables adds one."""


@Statement
def _club_tables(match_id: Argument) -> QuerySet[Match, tuple[str]]:
    return Match.objects.filter(pk=match_id, source=Source.CLUB.value).values_list("pk")


def is_for_members(match_id: str) -> bool:
    return match_id.isalnum() and bool(_club_tables(match_id))


def may_see(match_id: str, user: User | None) -> bool:
    return not is_for_members(match_id) or is_admitted(match_id, user)


def no_such_table() -> RefusedError:
    """The same refusal as for a wrong id, so that it gives nothing away."""
    return RefusedError("not_found", "There is no such table.", 404)


def is_admitted(match_id: str, user: User | None) -> bool:
    """A player keeps their own matches after leaving the club, and moderators must judge them."""
    if any(admits(match_id, user) for admits in ADMITTERS):
        return True
    if user is None:
        return False
    has_played = Seat.objects.filter(match=match_id, user=user).exists()
    return has_played or user.has_perm("moderation.moderate")


class MembersOnlyMiddleware(MiddlewareMixin):
    """Guards every page and route whose path has a `match_id`, so that a new one cannot forget."""

    def process_view(
        self, request: HttpRequest, view: object, args: object, named: dict[str, str]
    ) -> HttpResponse | None:
        match_id = named.get("match_id", "")
        if not is_for_members(match_id):
            return None
        try:
            # A route reads its token later than this.
            authorization = request.headers.get("Authorization")
            user = tokens.bearer(authorization).user if authorization else visitor(request)
        except RefusedError as refusal:
            return refuse(request, refusal)
        return None if is_admitted(match_id, user) else refuse(request, no_such_table())
