"""Who has a socket open, and how to reach them."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q
from django.utils import timezone

from accounts.models import ONLINE_FOR, User
from common import bus
from common.database import DatabaseThreads, among
from engine.shapes import Json

CHECK_SECONDS = 5
CHECK_STANDING = {"type": "standing"}
COUNT_AGAIN = {"type": "counts"}
RENAMES = "renames"

_sockets: Counter[int] = Counter()
_thread = DatabaseThreads("presence")  # Its writes may wait, and no handshake should with them.


def topic_of(user_id: int) -> str:
    return f"user:{user_id}"


def tell(user_id: int, news: Json) -> None:
    """Reaches every socket that the user has open, in any process."""
    bus.publish(topic_of(user_id), news)


def tell_of_rename(user_id: int) -> None:
    """Reaches every process, since any may have a table at which the user sits."""
    bus.publish(RENAMES, {"user_id": user_id})


@contextmanager
def connected(user_id: int, listener: bus.Listener) -> Iterator[None]:
    _sockets[user_id] += 1
    try:
        with bus.listening(topic_of(user_id), listener):
            yield
    finally:
        _sockets[user_id] -= 1
        if not _sockets[user_id]:
            del _sockets[user_id]


async def keep_watch() -> None:
    """Marks this process's users as online, and catches any ban whose news was lost."""
    while True:
        for user_id in await _thread.run(_mark_and_find_banned, list(_sockets)):
            bus.tell_local_listeners(topic_of(user_id), CHECK_STANDING)
        await asyncio.sleep(CHECK_SECONDS)


def mark_online(user_ids: list[int]) -> None:
    now, here = timezone.now(), User.objects.filter(pk__in=among(user_ids))
    here.exclude(seen_at__gt=now - ONLINE_FOR / 2).update(seen_at=now)


def _mark_and_find_banned(user_ids: list[int]) -> list[int]:
    mark_online(user_ids)
    shut_out = User.objects.filter(Q(banned_until__gt=timezone.now()) | Q(is_active=False))
    return list(shut_out.filter(pk__in=among(user_ids)).values_list("pk", flat=True))
