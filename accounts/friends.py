"""Friends and blocks. Two people are friends when each has asked."""

from collections.abc import Collection

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from accounts import presence
from accounts.models import Tie, User
from common.database import among, as_json
from common.limits import Limit
from common.refusals import RefusedError
from common.statements import Argument, Statement

FRIEND_REQUESTS = Limit("friend requests", count=30, seconds=600)
MOST_TIES = 1000


def befriend(user: User, other: User) -> None:
    """Sends a friend request, or accepts the one that `other` has sent."""
    if other.pk in blocked_with(user) or other.kind not in (User.Kind.GUEST, User.Kind.MEMBER):
        raise RefusedError("blocked", f"{other.name} cannot be asked.", 403)
    if relation(user, other) not in ("friend", "asked"):
        FRIEND_REQUESTS.spend(user.pk)
        _set_tie(user, other, Tie.Kind.FRIEND)
        _refresh_counts(user, other)


def unfriend(user: User, other: User) -> None:
    """Ends a friendship, withdraws a request or declines one."""
    either_way = Q(owner=user, other=other) | Q(owner=other, other=user)
    if Tie.objects.filter(either_way, kind=Tie.Kind.FRIEND).delete()[0]:
        _refresh_counts(user, other)


def block(user: User, other: User) -> None:
    was_friendly = relation(user, other) in ("friend", "asked", "asking")
    _set_tie(user, other, Tie.Kind.BLOCK)
    Tie.objects.filter(owner=other, other=user, kind=Tie.Kind.FRIEND).delete()
    # Nobody is told that they were blocked. So the other user's pages are refreshed only if the
    # block removed a friendship or a request that they could see.
    _refresh_counts(user, *([other] if was_friendly else []))


def unblock(user: User, other: User) -> None:
    if Tie.objects.filter(owner=user, other=other, kind=Tie.Kind.BLOCK).delete()[0]:
        _refresh_counts(user)


def friends_of(user: User) -> QuerySet[User]:
    return _asked_by(user).filter(pk__in=_asking(user)).order_by("key")


def requests_to(user: User) -> QuerySet[User]:
    return _asking(user).exclude(pk__in=_asked_by(user)).order_by("key")


def requests_from(user: User) -> QuerySet[User]:
    return _asked_by(user).exclude(pk__in=_asking(user)).order_by("key")


def blocked_by(user: User) -> QuerySet[User]:
    return User.objects.filter(ties_to__owner=user, ties_to__kind=Tie.Kind.BLOCK).order_by("key")


def blocked_with(user: User) -> set[int]:
    """The ids of those whom the user has blocked, and of those who have blocked the user."""
    return {each for pair in _blocks(user.pk) for each in pair} - {user.pk}


@Statement
def _blocks(user_id: Argument) -> QuerySet[Tie, tuple[int, int]]:
    blocks = Tie.objects.filter(Q(owner=user_id) | Q(other=user_id), kind=Tie.Kind.BLOCK)
    return blocks.values_list("owner", "other")


def friendships_of(user_ids: Collection[int]) -> QuerySet[Tie]:
    return Tie.objects.filter(_is_mutual(), owner__in=among(user_ids), kind=Tie.Kind.FRIEND)


def request_counts(user_ids: Collection[int]) -> dict[int, int]:
    """The number of unanswered friend requests that each of these users has."""
    asking = Tie.objects.filter(~_is_mutual(), other__in=among(user_ids), kind=Tie.Kind.FRIEND)
    return dict(asking.values_list("other").annotate(Count("pk")))


def blockers_of(user_ids: Collection[int], candidates: Collection[int]) -> dict[int, set[int]]:
    """Maps each of these users to the `candidates` who have blocked that user."""
    blockers: dict[int, set[int]] = {}
    for blocked, owner in _blocks_by(as_json(list(candidates)), as_json(list(user_ids))):
        blockers.setdefault(blocked, set()).add(owner)
    return blockers


@Statement
def _blocks_by(owners: Argument, others: Argument) -> QuerySet[Tie, tuple[int, int]]:
    ties = Tie.objects.filter(other__in=among(others), owner__in=among(owners))
    return ties.filter(kind=Tie.Kind.BLOCK).values_list("other", "owner")


def relation(user: User, other: User) -> str:
    """How `user` is related to `other`, as `user` may know it.

    The answer is `blocked` (by `user`), `friend`, `asked` (`user` sent a request), `asking`
    (`other` sent one) or an empty string. A block by `other` is never shown.
    """
    ties = Tie.objects.filter(Q(owner=user, other=other) | Q(owner=other, other=user))
    kinds = dict(ties.values_list("owner", "kind"))
    if kinds.get(user.pk) == Tie.Kind.BLOCK:
        return "blocked"
    asks = (kinds.get(user.pk) == Tie.Kind.FRIEND, kinds.get(other.pk) == Tie.Kind.FRIEND)
    return {(True, True): "friend", (True, False): "asked", (False, True): "asking"}.get(asks, "")


def _asked_by(user: User) -> QuerySet[User]:
    return User.objects.filter(ties_to__owner=user, ties_to__kind=Tie.Kind.FRIEND)


def _asking(user: User) -> QuerySet[User]:
    return User.objects.filter(ties__other=user, ties__kind=Tie.Kind.FRIEND)


def _is_mutual() -> Exists:
    back = Tie.objects.filter(owner=OuterRef("other"), other=OuterRef("owner"))
    return Exists(back.filter(kind=Tie.Kind.FRIEND))


def _refresh_counts(*users: User) -> None:
    for user in users:
        presence.tell(user.pk, presence.COUNT_AGAIN)


def _set_tie(user: User, other: User, kind: Tie.Kind) -> None:
    if user == other:
        raise RefusedError("illegal", "That is you.")
    if user.ties.exclude(other=other).count() >= MOST_TIES:
        raise RefusedError("too_large", f"Friends and blocks are limited to {MOST_TIES} in all.")
    Tie.objects.update_or_create(owner=user, other=other, defaults={"kind": kind})
