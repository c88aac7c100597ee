"""Exact ranks, without counting everybody who is ahead.

A board is cut into sections that know their sizes. A rank is a sum of sizes, and a count inside one
section. Whoever is past the last section is simply counted, so a small board needs none.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import BooleanField, QuerySet, Sum, Window
from django.db.models.expressions import RawSQL

from common.locks import exclusive
from ratings.models import Rating, Section

SECTION_SIZE = 1000
ORDER = ("depth", "user_id")
Key = tuple[float, int]


class Spot(NamedTuple):
    """Where a rating is, among all the boards."""

    game: str
    provisional: bool
    depth: float
    user_id: int


def spot_of(rating: Rating) -> Spot | None:
    spot = Spot(rating.game, rating.provisional, -rating.mu, rating.user_id)
    return spot if rating.listed else None


def board(game: str, provisional: bool, after: Key | None = None) -> QuerySet[Rating]:
    ratings = Rating.objects.filter(game=game, provisional=provisional, listed=True)
    return (ratings.filter(_key_is(">", after)) if after else ratings).order_by(*ORDER)


def key_of(rating: Rating) -> Key:
    return -rating.mu, rating.user_id


def rank(rating: Rating) -> int:
    is_ahead = _key_is("<", key_of(rating))
    passed, after = _last_of(_sections(rating.game, rating.provisional).filter(is_ahead))
    return passed + board(rating.game, rating.provisional, after).filter(is_ahead).count() + 1


def programs_ahead_of(rating: Rating) -> list[Key]:
    ahead = board(rating.game, rating.provisional).filter(_key_is("<", key_of(rating)))
    return list(ahead.filter(user__is_program=True).values_list(*ORDER))


def stretch(game: str, provisional: bool, start: int, count: int) -> list[Rating]:
    """So many ratings, with their users, after the first `start`."""
    passed, after = (
        _last_of(_sections(game, provisional).filter(through__lte=start)) if start else (0, None)
    )
    found = board(game, provisional, after)[start - passed : start - passed + count]
    # Joined only now, or every rating that is skipped would fetch its user.
    chosen = Rating.objects.filter(pk__in=found.values("pk"))
    return list(chosen.select_related("user").order_by(*ORDER))


def note_move(old: Spot | None, new: Spot | None) -> None:
    """To be called with the ledger's lock."""
    with connection.cursor() as cursor:
        for spot, step in ((old, -1), (new, 1)):
            if spot:
                cursor.execute(
                    "UPDATE ratings_section SET players = players + %s WHERE id = ("
                    "SELECT id FROM ratings_section WHERE game = %s AND provisional = %s "
                    "AND (depth, user_id) >= (%s, %s) ORDER BY depth, user_id LIMIT 1)",
                    [step, *spot],
                )


def even_out(game: str, provisional: bool) -> None:
    """Joins small sections, and cuts up large ones and the tail. It changes no rank."""
    with exclusive("ledger"):
        sections = Section.objects.filter(game=game, provisional=provisional).order_by(*ORDER)
        after: Key | None = None
        previous = None
        for section in list(sections):
            if previous and previous.players + section.players <= SECTION_SIZE:
                section.players += previous.players
                section.save(update_fields=["players"])
                previous.delete()
            elif section.players >= 2 * SECTION_SIZE:
                cuts = _cuts(game, provisional, after)
                while section.players >= 2 * SECTION_SIZE and (cut := next(cuts, None)):
                    cut.save()
                    section.players -= SECTION_SIZE
                section.save(update_fields=["players"])
            previous, after = section, (section.depth, section.user_id)
        Section.objects.bulk_create(_cuts(game, provisional, after))


def _cuts(game: str, provisional: bool, after: Key | None) -> Iterator[Section]:
    """Full sections from there on."""
    while found := board(game, provisional, after).values_list(*ORDER)[SECTION_SIZE - 1 :][:1]:
        depth, user_id = after = found[0]
        yield Section(
            game=game, provisional=provisional, depth=depth, user_id=user_id, players=SECTION_SIZE
        )


def _sections(game: str, provisional: bool) -> QuerySet[Any]:
    sections = Section.objects.filter(game=game, provisional=provisional)
    return sections.annotate(through=Window(Sum("players"), order_by=ORDER))


def _last_of(sections: QuerySet[Any]) -> tuple[int, Key | None]:
    """How many players there are up to the end of these sections, and where that end is."""
    last = sections.order_by(*ORDER).values_list("through", *ORDER).last()
    return (last[0], last[1:]) if last else (0, None)


def _key_is(relation: str, key: Key) -> RawSQL:
    # As one comparison, which an index can start from even among thousands of equal ratings.
    return RawSQL(f"(depth, user_id) {relation} (%s, %s)", key, output_field=BooleanField())
