"""Making a crowd's chat requests take turns.

Django gives each request a thread. Five hundred at once would take every database connection,
and leave the event loop, which serves all the tables, a sliver of the interpreter's time.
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
        # Daphne has read the whole request already, and the turn ends as the answer begins.
        # So a slow client holds nobody up.
        async with AsyncExitStack() as turn:

            async def answer(message: dict[str, Any]) -> None:
                await turn.aclose()
                await send(message)

            await turn.enter_async_context(turns.setdefault(about[0], asyncio.Lock()))
            await inner(scope, receive, answer)

    return application
