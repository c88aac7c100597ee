"""The socket of a room."""

import logging
import secrets

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from accounts.consumers import TRY_AGAIN_LATER, UserConsumer
from accounts.credentials import Dismissal
from accounts.models import User
from accounts.users import mark_as_program
from chat import delivery, writing
from common.database import DatabaseThreads
from common.limits import Bucket
from common.refusals import REFUSALS, RefusedError
from engine.shapes import Json, as_text
from games.live.commands import command_for, read_message, sit_command
from games.live.hub import hub
from games.live.room import Room
from games.store import player_of
from games.table_chat import readers, rooms_of, topic_of
from table.events import Player

logger = logging.getLogger(__name__)

NO_SUCH_ROOM = 4404

_chat_thread = DatabaseThreads("chat-writer")


class RoomConsumer(UserConsumer):
    player: Player | None = None
    room: Room | None = None
    heard_at = repeated_at = -1

    async def open(self) -> None:
        self.player = player_of(self.user) if self.user else None
        self.messages = Bucket(size=200, per_second=20)
        match_id = self.scope["url_route"]["kwargs"]["match_id"]
        try:
            self.room = await self.stack.enter_async_context(hub.visit(match_id, self))
        except REFUSALS as refusal:
            close_code = TRY_AGAIN_LATER if refusal.code == "busy" else NO_SUCH_ROOM
            await self.dismiss(Dismissal(refusal.code, str(refusal), close_code))
            return
        if self.user:
            self.stack.enter_context(delivery.listening(topic_of(match_id), self, readers))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room is None:
            return
        try:
            await self.obey(self.room, text_data)
        except REFUSALS as refusal:
            await self.refuse(refusal)
            if refusal.code == "stale":
                await self.room.show([self])
        except DatabaseError as error:
            logger.warning("A message could not be stored: %s", error)
            await self.refuse(RefusedError("unavailable", "That could not be saved. Try again."))

    async def obey(self, room: Room, text: str | None) -> None:
        # The first message at each position is free, so no earlier chatter can block a move.
        if self.heard_at == (seq := room.table.seq):
            self.messages.spend()
        self.heard_at = seq
        kind, message = read_message(text)
        if kind == "ping":
            await self.show({"type": "pong"})
        elif self.user is None or self.player is None:
            raise RefusedError("not_seated", "You are watching without a name.")
        elif kind == "chat":
            await self.chat(room, self.user, message)
        else:
            if self.credential.token and not self.user.is_program:
                await database_sync_to_async(mark_as_program)(self.user)
                self.player = player_of(self.user)
            command = await (
                sit_command(message, self.user, room, by_token=bool(self.credential.token))
                if kind == "sit"
                else command_for(kind, message, self.player, room)
            )
            if not await room.change(command):
                await self.answer_nothing_new(room)

    async def answer_nothing_new(self, room: Room) -> None:
        # A state only once, or a program that answers every state would talk with us for ever.
        is_repeat, self.repeated_at = self.repeated_at == room.table.position, room.table.position
        await (self.show({"type": "pong"}) if is_repeat else room.show([self]))

    async def chat(self, room: Room, user: User, message: Json) -> None:
        text = as_text(message.get("text"), "`text`")
        # Always a key, since the thread runs its work again if the connection was lost.
        key = writing.read_key(message) or secrets.token_hex(8)
        players, watchers = rooms_of(room.table.terms.id)
        chat_room = watchers if room.table.chair_of(self.player) is None else players
        async with room.turn_to_chat[chat_room]:
            if not hub.is_stopping:
                await _chat_thread.run(_send, user.pk, chat_room, text, key)


def _send(user_id: int, room: str, text: str, key: str) -> None:
    # The user is read again, because a mute must bite at once.
    writing.send(User.objects.get(pk=user_id), room, text, key=key)
