"""Makes a streamed answer wait for its reader. Daphne would keep all that is unsent in memory."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]


class _Producer:
    """Twisted's IPushProducer, which a connection pauses while its buffer is full."""

    def __init__(self) -> None:
        self.has_room = asyncio.Event()
        self.has_room.set()

    def pauseProducing(self) -> None:  # noqa: N802
        self.has_room.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        self.has_room.set()

    stopProducing = resumeProducing  # noqa: N815


def paced(inner: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        # Daphne's `send` is a partial of its Twisted request. Other servers wait by themselves.
        request = next(iter(getattr(send, "args", ())), None)

        async def send_when_read(message: dict[str, Any]) -> None:
            if not (message.get("more_body") and request and getattr(request, "channel", None)):
                await send(message)
                return
            request.registerProducer(producer := _Producer(), True)
            try:
                await send(message)
                await producer.has_room.wait()
            finally:
                if getattr(request, "channel", None):
                    request.unregisterProducer()

        await inner(scope, receive, send_when_read)

    return application
