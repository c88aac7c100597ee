"""The list of finished matches that a program pages through.

It cannot be paged by `finished_at`, because a match that ended first may be committed second, after
a reader has passed its time. So a match is given a number once it is seen to have finished. One
transaction at a time gives out numbers, and so none can appear behind a reader.
"""

from django.db import connection
from django.db.models import Exists, OuterRef, Q

from accounts.models import User
from common.locks import exclusive
from engine.errors import MalformedError, quoted
from games.models import Match, Seat

PAGE = 100
NUMBER_THEM = """
    UPDATE games_match
    SET finish_number = fresh.place + (SELECT coalesce(max(finish_number), 0) FROM games_match)
    FROM (
        SELECT id, row_number() OVER (ORDER BY finished_at, id) AS place
        FROM games_match WHERE finish_number IS NULL AND NOT verdict = ''
    ) AS fresh
    WHERE games_match.id = fresh.id
"""


def number_finished_matches() -> None:
    if Match.objects.filter(finish_number=None).exclude(verdict="").exists():
        with exclusive("finish numbers"), connection.cursor() as cursor:
            cursor.execute(NUMBER_THEM)


def page(
    viewer: User | None, player: User | None, game: str, after: str
) -> tuple[list[Match], bool]:
    """The public matches and the viewer's own, oldest first, and whether there are more."""
    number_finished_matches()
    visible = Q(public=True)
    if viewer:
        visible |= Q(Exists(Seat.objects.filter(match=OuterRef("pk"), user=viewer)))
    matches = Match.objects.filter(visible, finish_number__gt=_number_of(after) if after else 0)
    if player:
        matches = matches.filter(pk__in=player.seats.values("match"))
    if game:
        matches = matches.filter(game=game)
    found = list(matches.order_by("finish_number").with_players()[: PAGE + 1])
    return found[:PAGE], len(found) > PAGE


def _number_of(match_id: str) -> int:
    named = Match.objects.filter(pk=match_id) if match_id.isalnum() else Match.objects.none()
    if (number := named.values_list("finish_number", flat=True).first()) is None:
        raise MalformedError(f"`after` must be a finished match's id, not {quoted(match_id)}.")
    return number
