"""What every socket has in common: a user, JSON, refusals, and news for that user."""

import json
import logging
from contextlib import AsyncExitStack, suppress
from typing import Any

import orjson
from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError

from accounts import presence
from accounts.credentials import Credential, Dismissal
from accounts.models import User
from common.database import unavailable
from common.refusals import Refusal, refusal_json
from engine.shapes import Json

logger = logging.getLogger(__name__)

TRY_AGAIN_LATER = 4503
UNAVAILABLE = Dismissal("unavailable", str(unavailable()), TRY_AGAIN_LATER)


class UserConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    user: User | None = None
    credential: Credential
    """Set only with `user`."""
    is_dismissed = False

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        # For every message, Channels' own loop starts a task, to wait on the channel layer as well,
        # and hops to a thread, to tidy database connections. Here the process listens for all.
        self.scope, self.base_send = scope, send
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
        """Says why, and closes. Nothing more is sent or obeyed."""
        if self.is_dismissed:
            return
        refusal = {"type": "refused", "code": dismissal.code, "message": dismissal.message}
        await self.show(refusal | ({"notice": True} if dismissal.notice else {}))
        self.is_dismissed = True
        await self.close(dismissal.close_code)

    async def refuse(self, refusal: Refusal) -> None:
        await self.show({"type": "refused"} | refusal_json(refusal))

    async def show(self, message: Json) -> None:
        if self.is_dismissed:
            return
        try:
            text = orjson.dumps(message).decode()
        except orjson.JSONEncodeError:
            text = json.dumps(message)  # A refusal may quote half of a surrogate pair.
        # The socket may have closed a moment ago, and word of it be still in the queue.
        with suppress(Disconnected):
            await self.base_send({"type": "websocket.send", "text": text})
