"""Tracks this process's open sockets: marks their users as online, sends them news, and closes the
sockets whose session or token is no longer valid.
"""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Protocol

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.credentials import Credential, Dismissal, dismissals
from accounts.models import ONLINE_FOR, User
from common import bus
from common.background import Batcher
from common.database import DatabaseThreads, among, as_json
from common.statements import Argument, Statement
from engine.shapes import Json

CHECK_SECONDS = 5
RECHECK_ACCOUNT = {"type": "recheck"}
"""Makes a user's sockets check their credentials now: after a sanction or a sign-out, say."""
COUNT_AGAIN = {"type": "counts"}
RENAMES = "renames"


class Socket(Protocol):
    credential: Credential

    async def show(self, message: Json) -> None: ...

    async def dismiss(self, dismissal: Dismissal) -> None: ...


_sockets: set[Socket] = set()
# Presence has its own thread, so that a slow write here never delays a socket's handshake.
_thread = DatabaseThreads("presence")


def topic_of(user_id: int) -> str:
    return f"user:{user_id}"


def tell(user_id: int, news: Json) -> None:
    """Sends news to every socket that the user has open, in any process."""
    bus.publish(topic_of(user_id), news)


def tell_of_rename(user_id: int) -> None:
    """Tells every process of a new name, because any of them may hold a table with this user."""
    bus.publish(RENAMES, {"user_id": user_id})


@contextmanager
def connected(socket: Socket) -> Iterator[None]:
    def hear(news: Json) -> None:
        if news == RECHECK_ACCOUNT:
            _checks.add(socket)

    _sockets.add(socket)
    try:
        with bus.listening(topic_of(socket.credential.user_id), hear):
            # This marks the user as online, and catches a sign-out during the handshake.
            _arrivals.add(socket)
            yield
    finally:
        _sockets.remove(socket)


async def check_forever() -> None:
    """Checks every socket each few seconds.

    This keeps their users marked as online, and catches a sign-out or a ban whose news was lost.
    """
    while True:
        await _check(list(_sockets))
        await asyncio.sleep(CHECK_SECONDS)


def mark_online(user_ids: Collection[int]) -> None:
    now = timezone.now()
    if stale := [pk for (pk,) in _not_seen_since(as_json(list(user_ids)), now - ONLINE_FOR / 2)]:
        User.objects.filter(pk__in=among(stale), is_active=True).update(seen_at=now)


@Statement
def _not_seen_since(user_ids: Argument, moment: Argument) -> QuerySet[User, tuple[int]]:
    is_stale = Q(seen_at__lte=moment) | Q(seen_at=None)
    return User.objects.filter(is_stale, pk__in=among(user_ids)).values_list("pk")


async def _check(sockets: list[Socket]) -> None:
    if not sockets:
        return
    credentials = {socket.credential for socket in sockets}
    ended = await _thread.run(dismissals, credentials)
    for socket in sockets:
        if dismissal := ended.get(socket.credential):
            await socket.dismiss(dismissal)
    await _thread.run(mark_online, {each.user_id for each in credentials})


_checks = Batcher(_check, pause=0.05)
_arrivals = Batcher(_check, pause=0.5)  # The handshake has only just checked these.
