"""Sends chat to this process's sockets. The number of queries does not grow with the listeners."""

import asyncio
from collections.abc import Callable, Collection, Container, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from accounts import friends
from accounts.credentials import Credential, Dismissal, dismissals
from accounts.presence import Socket
from chat import reading
from chat.models import Membership, Message
from common import bus
from common.background import SENDS_AT_ONCE, Batcher
from common.database import DatabaseThreads, among
from engine.shapes import Json

MOST_WAITING = 1000
"""For one topic. Beyond this the oldest news is dropped, and clients find it in the history."""

Readers = Callable[[str, Collection[int]], Container[int]]
"""Given a room and some users' ids, those who may read the room."""

_thread = DatabaseThreads("chat-delivery")
_subscribers: dict[str, "Subscribers"] = {}


@dataclass(frozen=True)
class Broadcast:
    """One piece of chat news, with all that is needed to work out what each listener is sent.

    >>> line = Broadcast({"user_id": 1, "text": "hi"}, readers={1, 2}, reactions={2: ["x"]})
    >>> line.for_user(2)
    {'user_id': 1, 'text': 'hi', 'own': False, 'own_reactions': ['x'], 'muted': False}
    >>> line.for_user(3) is None
    True
    """

    body: Json
    readers: Container[int]
    blocked_by: Container[int] = ()
    muted_by: Container[int] = ()
    reactions: dict[int, list[str]] | None = None
    """By user. None if the news is of a room, and not of a message."""

    def for_user(self, user_id: int) -> Json | None:
        if user_id not in self.readers or user_id in self.blocked_by:
            return None
        if self.reactions is None:
            return self.body
        return self.body | {
            "own": user_id == self.body["user_id"],
            "own_reactions": self.reactions.get(user_id, []),
            "muted": user_id in self.muted_by,
        }


class Subscribers:
    """The sockets that listen to one topic. A topic has its own queue, and delays no other."""

    def __init__(self, readers: Readers) -> None:
        self.sockets: set[Socket] = set()
        self.subscription = ExitStack()
        self._readers = readers
        self._news = Batcher(self._deliver, MOST_WAITING)

    def on_news(self, news: Json) -> None:
        if news["type"].startswith("chat"):
            self._news.add(news)

    async def _deliver(self, batch: list[Json]) -> None:
        sockets = list(self.sockets)
        credentials = {socket.credential for socket in sockets}
        ended, broadcasts = await _thread.run(self._read, batch, credentials)
        # The bus may lose or delay a sign-out, so check for one before sending anything private.
        for socket in sockets:
            if dismissal := ended.get(socket.credential):
                await socket.dismiss(dismissal)
        sends = 0
        for broadcast in broadcasts:
            for socket in filter(self.sockets.__contains__, sockets):
                if shown := broadcast.for_user(socket.credential.user_id):
                    await socket.show(shown)
                if (sends := sends + 1) % SENDS_AT_ONCE == 0:
                    await asyncio.sleep(0)

    def _read(
        self, batch: list[Json], credentials: set[Credential]
    ) -> tuple[dict[Credential, Dismissal], list[Broadcast]]:
        user_ids = {credential.user_id for credential in credentials}
        return dismissals(credentials), broadcasts_of(batch, user_ids, self._readers)


@contextmanager
def listening(topic: str, socket: Socket, readers: Readers) -> Iterator[None]:
    if (subscribers := _subscribers.get(topic)) is None:
        subscribers = _subscribers[topic] = Subscribers(readers)
        subscribers.subscription.enter_context(bus.listening(topic, subscribers.on_news))
    subscribers.sockets.add(socket)
    try:
        yield
    finally:
        subscribers.sockets.remove(socket)
        if not subscribers.sockets:
            _subscribers.pop(topic).subscription.close()


def broadcasts_of(batch: list[Json], user_ids: set[int], readers: Readers) -> list[Broadcast]:
    """A message that the batch changes several times is sent once, as it now stands."""
    batch = list({tuple(news.values()): news for news in batch}.values())
    found = Message.objects.filter(pk__in=among([news["id"] for news in batch if "id" in news]))
    messages = {m.pk: m for m in found.select_related("author").prefetch_related("reactions")}
    rooms = {m.room for m in messages.values()} | {news["room"] for news in batch if "room" in news}
    allowed = {room: readers(room, user_ids) for room in rooms}
    blockers = friends.blockers_of({m.author_id for m in messages.values()}, user_ids)
    muted: dict[str, set[int]] = {room: set() for room in rooms}
    mutes = Membership.objects.filter(user__in=among(user_ids), room__in=rooms, muted=True)
    for room, user_id in mutes.values_list("room", "user"):
        muted[room].add(user_id)

    broadcasts = []
    for news in batch:
        if "room" in news:
            broadcasts.append(Broadcast(news, allowed[news["room"]]))
        elif message := messages.get(news["id"]):
            broadcast = Broadcast(
                {"type": news["type"]} | reading.as_all_see(message),
                allowed[message.room],
                blocked_by=blockers.get(message.author_id, ()),
                muted_by=muted[message.room],
                reactions=reading.reactions_by_user(message),
            )
            broadcasts.append(broadcast)
    return broadcasts
