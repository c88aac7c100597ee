"""Publish and subscribe between processes, over the Channels layer.

A message, called news, can be lost. So it only tells its listeners to read the database, and they
must also poll. Each process has one channel, and passes what it receives to its own listeners.

>>> with listening("user:4", print):
...     tell_local_listeners("user:4", {"type": "counts"})
{'type': 'counts'}
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from common.background import LAYER_ERRORS, Batcher
from engine.shapes import Json

logger = logging.getLogger(__name__)

GROUP = "news"
SEVERAL = "several"
"""The topic of a message that carries a batch of others."""
MOST_WAITING = 10_000
Listener = Callable[[Json], object]

_listeners: defaultdict[str, list[Listener]] = defaultdict(list)
_server_loop: asyncio.AbstractEventLoop | None = None


def publish(topic: str, news: Json) -> None:
    """Sends news to every process, from any thread. In a transaction, it waits for the commit."""

    def send_now() -> None:
        if _server_loop is None:
            async_to_sync(_send)([(topic, news)])
        else:
            # The in-memory layer is not thread-safe, so a web process sends from its own loop.
            _server_loop.call_soon_threadsafe(post, topic, news)

    transaction.on_commit(send_now)


def post(topic: str, news: Json) -> None:
    """Like `publish`, for code that is already on the event loop.

    A burst goes out as a few batches. Sent singly from a busy loop, its end would time out.
    """
    _outbox.add((topic, news))


@contextmanager
def listening(topic: str, listener: Listener) -> Iterator[None]:
    """Subscribes to a topic. The listener is called on the event loop, and must not block."""
    _listeners[topic].append(listener)
    try:
        yield
    finally:
        _listeners[topic].remove(listener)
        if not _listeners[topic]:
            del _listeners[topic]


def tell_local_listeners(topic: str, news: Json) -> None:
    for listener in list(_listeners.get(topic, ())):
        listener(news)


async def listen() -> None:
    global _server_loop
    _server_loop = asyncio.get_running_loop()
    layer = get_channel_layer()
    channel = await layer.new_channel()
    joined_at = 0.0
    while True:
        # The in-memory layer forgets a group's members after a day.
        if time.time() - joined_at > 3600:
            await layer.group_add(GROUP, channel)
            joined_at = time.time()
        message = await layer.receive(channel)
        told = message["topic"], message["news"]
        for topic, news in message["news"] if message["topic"] == SEVERAL else [told]:
            tell_local_listeners(topic, news)


async def _send(batch: list[tuple[str, Json]]) -> None:
    topic, news = batch[0] if len(batch) == 1 else (SEVERAL, batch)
    try:
        async with asyncio.timeout(2):
            message = {"type": "news", "topic": topic, "news": news}
            await get_channel_layer().group_send(GROUP, message)
    except LAYER_ERRORS as error:
        logger.debug("News was lost: %s", error)


_outbox = Batcher(_send, most_waiting=MOST_WAITING)
