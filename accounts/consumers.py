"""What every socket has in common: a user, JSON, refusals, and news for that user."""

import asyncio
import json
import logging
from collections.abc import Mapping
from contextlib import AsyncExitStack
from typing import Any

import orjson
from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError

from accounts import presence
from accounts.credentials import Credential, Dismissal
from accounts.models import User
from common.database import unavailable
from common.refusals import Refusal
from common.server_messages import Refused
from engine.shapes import Json

logger = logging.getLogger(__name__)

TRY_AGAIN_LATER = 4503
SEND_TEXT = "fairhand.send_text"
"""In the scope, if the server has it: a function that sends a text with no ASGI message."""
UNAVAILABLE = Dismissal("unavailable", str(unavailable()), TRY_AGAIN_LATER)


class UserConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """The base of both sockets. A subclass defines `open` and `receive`, and sends with `show`.

    Whatever `open` enters on `self.stack` is undone when the socket closes. For example,
    `self.stack.enter_context(bus.listening(topic, callback))` subscribes for the socket's life.
    """

    user: User | None = None
    credential: Credential
    """Set only with `user`."""
    is_dismissed = False

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        # This replaces Channels' own loop, which for every message starts a task to wait on the
        # channel layer and switches to a thread to close old database connections. We need neither:
        # `common.bus` listens once for the whole process, and queries run on their own threads.
        self.scope, self.base_send, self._send_directly = scope, send, scope.get(SEND_TEXT)
        # In a task of its own, or each message would also wake every router on the way here.
        await asyncio.create_task(self._converse(receive))

    async def _converse(self, receive: Any) -> None:
        async with AsyncExitStack() as self.stack:
            while (message := await receive())["type"] != "websocket.disconnect":
                if message["type"] == "websocket.connect":
                    await self.connect()
                elif not self.is_dismissed:
                    await self.receive(message.get("text"), message.get("bytes"))

    async def connect(self) -> None:
        await self.accept()
        if dismissal := self.scope.get("dismissal"):
            await self.dismiss(dismissal)
            return
        if user := self.scope.get("user"):
            self.user, self.credential = user, self.scope["credential"]
            self.stack.enter_context(presence.connected(self))
        try:
            await self.open()
        except DatabaseError as error:
            logger.warning("A socket could not be opened: %s", error)
            await self.dismiss(UNAVAILABLE)

    async def open(self) -> None:
        raise NotImplementedError

    async def dismiss(self, dismissal: Dismissal) -> None:
        """Sends the reason and closes the socket. Later messages, either way, are dropped."""
        if self.is_dismissed:
            return
        refusal = Refused(type="refused", code=dismissal.code, message=dismissal.message)
        await self.show(refusal | {"notice": True} if dismissal.notice else refusal)
        self.is_dismissed = True
        await self.close(dismissal.close_code)

    async def refuse(self, refusal: Refusal) -> None:
        await self.show(Refused(type="refused", code=refusal.code, message=str(refusal)))

    async def show(self, message: Mapping[str, object]) -> None:
        """Sends one of the messages in common/server_messages.py."""
        try:
            text = orjson.dumps(message).decode()
        except orjson.JSONEncodeError:
            text = json.dumps(message)  # A refusal may quote half of a surrogate pair.
        await self.send_text(text)

    async def send_text(self, text: str) -> None:
        if self.is_dismissed:
            return
        try:
            if self._send_directly:
                self._send_directly(text)
            else:
                await self.base_send({"type": "websocket.send", "text": text})
        except Disconnected:
            pass  # The client has just gone, and its disconnect event is still in our queue.
