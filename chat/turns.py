"""Serves the HTTP requests about one chat room one at a time.

Django gives each request a thread. If five hundred watchers wrote at once, their threads would take
every database connection, and starve the event loop that runs all the games.
"""

import asyncio
import re
from contextlib import AsyncExitStack
from typing import Any
from weakref import WeakValueDictionary

from accounts.sockets import Application

ROOM_OR_MESSAGE = re.compile(r"/api/v1/(?:chat|messages)/[^/]+")


def taking_turns(inner: Application) -> Application:
    """Requests about one chat room, or one message, are served one at a time, in order."""
    turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if (about := ROOM_OR_MESSAGE.match(scope["path"])) is None:
            await inner(scope, receive, send)
            return
        # Daphne has already read the whole request, and the lock is released when the response
        # starts. So a slow client never keeps the others waiting.
        async with AsyncExitStack() as turn:

            async def answer(message: dict[str, Any]) -> None:
                await turn.aclose()
                await send(message)

            await turn.enter_async_context(turns.setdefault(about[0], asyncio.Lock()))
            await inner(scope, receive, answer)

    return application
