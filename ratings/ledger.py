"""Writes the ledger, and updates the ratings from it.

A player's rating depends on the order of their results, and workers finish in any order. So an
entry gets its number while its players are locked, and a rebuild applies the entries by their
numbers. Results with no player in common are rated at the same time. Only rare work, such as a void
or a rebuild, locks the whole ledger.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta
from itertools import repeat

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from common import statements
from common.database import among, as_json
from common.locks import exclusive
from common.statements import Argument, Row, Statement
from ratings import guards, ranks
from ratings.models import LedgerEntry, PairChange, Placing, Rating, Section
from ratings.ranks import LEDGER
from ratings.skill import CURRENT_MODEL, ESTABLISHED_AFTER, Skill, rate

Kind = LedgerEntry.Kind
CHANGING = ("mu", "sigma", "matches", "wins", "provisional", "listed")


def count_result(
    match_key: str,
    game: str,
    places: dict[int, int],
    weight: float,
    excused: Collection[int] = (),
    teams: Sequence[int] = (),
) -> None:
    """Rates a match, or counts a voided one again. Repeating the call changes nothing.

    `places` is keyed by user id, and `teams` is in the same order. Those who are `excused` may
    gain, and cannot lose.
    """
    if _latest_entry(match_key) is None:
        players = [f"rating:{user_id}" for user_id in places]
        with exclusive(*players, sharing=LEDGER, savepoint=False):
            if _latest_entry(match_key) is None:
                entry = LedgerEntry(kind=Kind.RESULT, match_key=match_key, game=game, weight=weight)
                entry.model = CURRENT_MODEL
                _add_result(entry, places, excused, teams)
        return
    with exclusive(LEDGER):
        if (latest := _latest_entry(match_key)) and latest.kind == Kind.VOID:
            _void_or_restore(latest, Kind.RESTORE)


def void_result(match_key: str) -> None:
    """Reverses the rating changes of a match, unless it is unrated or already void."""
    with exclusive(LEDGER):
        latest = _latest_entry(match_key)
        if latest is not None and latest.kind != Kind.VOID:
            _void_or_restore(latest, Kind.VOID)


def unlist(user: User) -> None:
    """Takes an account that is being deleted off the leaderboards."""
    with exclusive(LEDGER):
        ranks.resize_sections(gone=ranks.places_of(user.ratings.all()), come=[])
        user.ratings.update(listed=False)


def rebuild() -> int:
    """Recomputes every rating from the ledger, and returns the number of entries."""
    with exclusive(LEDGER):
        Rating.objects.all().delete()
        Section.objects.all().delete()
        entries = LedgerEntry.objects.order_by("number").prefetch_related("placings")
        for entry in entries.iterator(chunk_size=500):
            placings = list(entry.placings.all())
            _apply(entry, placings, _ratings(entry.game, [each.user_id for each in placings]))
            Placing.objects.bulk_update(placings, ["change", "rating_after"])
        return entries.count()


def _ratings(game: str, user_ids: Collection[int]) -> list[Rating]:
    """These users' ratings, in the same order. A user who has none gets a new, unsaved one."""
    return [
        _rating.first(user_id, game) or Rating(user_id=user_id, game=game, listed=False)
        for user_id in user_ids
    ]


@Statement
def _rating(user_id: Argument, game: Argument) -> QuerySet[Rating]:
    return Rating.objects.filter(user=user_id, game=game)


def _add_result(
    entry: LedgerEntry, places: dict[int, int], excused: Collection[int], teams: Sequence[int]
) -> None:
    """The guards against farming depend on the date. The entry stores the share of each change
    that they allowed, so that a later rebuild gives the same ratings."""
    ratings = _ratings(entry.game, places)
    before = [Skill(rating.mu, rating.sigma) for rating in ratings]
    rated = rate(before, list(places.values()), entry.weight, entry.model, teams)
    sides = dict(zip(places, teams or places, strict=True))
    moved = _moved_lately(entry.game, list(places))
    shares, pair_changes = dict.fromkeys(places, 1.0), []
    for own, skill in zip(ratings, rated, strict=True):
        user, change = own.user_id, skill.mu - own.mu
        if change == 0:
            continue
        if user in excused and change < 0:
            shares[user] = 0.0
            continue
        others = [other for other in ratings if sides[other.user_id] != sides[user]]
        opponents = [guards.Opponent(each.matches, moved[user, each.user_id]) for each in others]
        parts = guards.kept(change, own.matches, opponents)
        shares[user] = sum(parts) / change
        pair_changes += [
            PairChange(entry=entry, user_id=user, opponent_id=other.user_id, points=points)
            for other, points in zip(others, parts, strict=True)
            if points
        ]
    _append(entry, ratings, places, shares, teams)
    for each in pair_changes:
        each.entry = entry  # It has its number now.
    statements.insert(*pair_changes)


def _moved_lately(game: str, users: list[int]) -> defaultdict[tuple[int, int], guards.Moved]:
    """Each user's recent net change against each of the others, by (user, opponent)."""
    now = timezone.now()
    moved: defaultdict[tuple[int, int], guards.Moved] = defaultdict(guards.Moved)
    for user, opponent, points, at in _pair_changes(as_json(users), game, now - guards.LONG_PERIOD):
        today, in_all = moved[user, opponent]
        is_today = at > now - timedelta(days=1)
        moved[user, opponent] = guards.Moved(today + points * is_today, in_all + points)
    return moved


@Statement
def _pair_changes(users: Argument, game: Argument, since: Argument) -> QuerySet[PairChange, Row]:
    changes = PairChange.objects.filter(
        user__in=among(users),
        opponent__in=among(users),
        voided=False,
        entry__game=game,
        entry__created_at__gt=since,
    )
    return changes.values_list("user", "opponent", "points", "entry__created_at")


@Statement
def _deleted(users: Argument) -> QuerySet[User, tuple[int]]:
    return User.objects.filter(pk__in=among(users), is_active=False).values_list("pk")


def _latest_entry(match_key: str) -> LedgerEntry | None:
    return _entries_newest_first.first(match_key)


@Statement
def _entries_newest_first(match_key: Argument) -> QuerySet[LedgerEntry]:
    return LedgerEntry.objects.filter(match_key=match_key).order_by("-number")


def _void_or_restore(earlier: LedgerEntry, kind: Kind) -> None:
    places = dict(earlier.placings.values_list("user_id", "place"))
    key, game = earlier.match_key, earlier.game
    entry = LedgerEntry(
        kind=kind, match_key=key, game=game, weight=earlier.weight, model=earlier.model
    )
    _append(entry, _ratings(game, places), places, shares={})
    # The pair caps ignore a void result, and count a restored one on its original day.
    PairChange.objects.filter(entry__match_key=key).update(voided=kind == Kind.VOID)


def _append(
    entry: LedgerEntry,
    ratings: list[Rating],
    places: dict[int, int],
    shares: dict[int, float],
    teams: Sequence[int] = (),
) -> None:
    statements.insert(entry)
    placings = [
        Placing(entry=entry, user_id=user, place=place, team=team, share=shares.get(user, 1))
        for (user, place), team in zip(places.items(), teams or repeat(None), strict=False)
    ]
    _apply(entry, placings, ratings)
    statements.insert(*placings)


def _apply(entry: LedgerEntry, placings: list[Placing], ratings: list[Rating]) -> None:
    """Applies an entry to the ratings and saves them. The caller saves the updated placings."""
    step = -1 if entry.kind == Kind.VOID else 1
    if entry.kind == Kind.RESULT:
        before = [Skill(rating.mu, rating.sigma) for rating in ratings]
        teams = [placing.team for placing in placings if placing.team is not None]
        rated = rate(before, [each.place for each in placings], entry.weight, entry.model, teams)
        after = [
            old.towards(new, p.share) for old, new, p in zip(before, rated, placings, strict=True)
        ]
    else:
        result = Placing.objects.filter(entry__match_key=entry.match_key, entry__kind=Kind.RESULT)
        moved = dict(result.values_list("user_id", "change"))
        after = [Skill(r.mu + step * moved[r.user_id], r.sigma) for r in ratings]

    gone = {user_id for (user_id,) in _deleted(as_json([rating.user_id for rating in ratings]))}
    old_places = ranks.places_of(ratings)
    for placing, rating, skill in zip(placings, ratings, after, strict=True):
        placing.change, placing.rating_after = skill.mu - rating.mu, skill.mu
        rating.mu, rating.sigma = skill
        rating.matches += step
        rating.wins += step * (placing.place == 1)
        rating.provisional = rating.matches < ESTABLISHED_AFTER
        rating.listed = rating.matches > 0 and rating.user_id not in gone
        if rating.pk is None:
            statements.insert(rating)
        else:
            changed = {name: getattr(rating, name) for name in CHANGING}
            statements.update(Rating, {"id": rating.pk}, **changed)
    ranks.resize_sections(gone=old_places, come=ranks.places_of(ratings))
