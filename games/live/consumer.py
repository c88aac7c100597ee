"""The socket of a match."""

import logging
import secrets

from django.db import Error as DatabaseError

from accounts.consumers import TRY_AGAIN_LATER, UserConsumer
from accounts.credentials import Dismissal
from accounts.models import User
from accounts.users import mark_as_program
from chat import delivery, writing
from common.database import DatabaseThreads
from common.limits import Bucket
from common.refusals import REFUSALS, RefusedError
from common.server_messages import PONG
from games.live.client_messages import (
    Chat,
    Move,
    Ping,
    Sit,
    TakeOver,
    read_message,
    type_and_fields,
)
from games.live.commands import command_for, seat_command
from games.live.frames import Frame
from games.live.hub import hub
from games.live.room import Room
from games.members_only import is_admitted, no_such_table
from games.store import player_of
from games.table_chat import readers, rooms_of, topic_of
from table.events import Player
from table.state import Table
from table.terms import Source

logger = logging.getLogger(__name__)

NO_SUCH_ROOM = 4404

_chat_thread = DatabaseThreads("chat-writer")
_gate_thread = DatabaseThreads("members-only")


class RoomConsumer(UserConsumer):
    """One player's or watcher's socket, at `/ws/rooms/ID`.

    For the frame `{"type": "move", "seq": 3, "move": "draw"}`, `read_message` gives a `Move`,
    `command_for` makes a command of it, and the `Room` runs the command, commits its events and
    sends every viewer a new `state`. If any step refuses, only this socket is sent `refused`.
    """

    player: Player | None = None
    room: Room | None = None
    wants_changes = False
    last_frame: Frame | None = None
    last_progress = resent_position = -1

    async def open(self) -> None:
        self.player = player_of(self.user) if self.user else None
        self.messages = Bucket(size=200, per_second=20)
        self.wants_changes = b"changes=1" in self.scope["query_string"].split(b"&")
        match_id = self.scope["url_route"]["kwargs"]["match_id"]
        try:
            self.room = await self.stack.enter_async_context(hub.visit(match_id, self, self.admit))
        except REFUSALS as refusal:
            close_code = TRY_AGAIN_LATER if refusal.code == "busy" else NO_SUCH_ROOM
            await self.dismiss(Dismissal(refusal.code, str(refusal), close_code))
            return
        if self.user:
            self.stack.enter_context(delivery.listening(topic_of(match_id), self, readers))

    async def admit(self, table: Table) -> None:
        """Only a club's table costs a query."""
        is_for_members = table.terms.source == Source.CLUB
        if is_for_members and not await _gate_thread.run(is_admitted, table.terms.id, self.user):
            raise no_such_table()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room is None:
            return
        try:
            await self.handle(self.room, text_data)
        except REFUSALS as refusal:
            await self.refuse(refusal)
            if refusal.code == "stale":
                await self.room.show_again(self)
        except DatabaseError as error:
            logger.warning("A message could not be stored: %s", error)
            await self.refuse(RefusedError("unavailable", "That could not be saved. Try again."))

    async def handle(self, room: Room, text: str | None) -> None:
        # The first message after each move is not counted, so the rate limit never blocks a move.
        if self.last_progress == (progress := room.table.progress):
            self.messages.spend()
        self.last_progress = progress
        if self.user is None or self.player is None:
            if type_and_fields(text)[0] is not Ping:
                raise RefusedError("not_seated", "You are watching without a name.")
            await self.show(PONG)
        elif isinstance(message := read_message(text), Ping):
            await self.show(PONG)
        elif isinstance(message, Chat):
            await self.chat(room, self.user, message)
        else:
            if self.credential.token and not self.user.is_program:
                await _gate_thread.run(mark_as_program, self.user)
                self.player = player_of(self.user)
            if isinstance(message, (Sit, TakeOver)):
                command = await seat_command(message, self.user, room, bool(self.credential.token))
            else:
                command = await command_for(message, self.player, room)
            move_seq = message.seq if isinstance(message, Move) else None
            if not await room.change(command, seq=move_seq):
                await self.answer_no_change(room)

    async def answer_no_change(self, room: Room) -> None:
        """Sends the state the first time, and `pong` after that. Otherwise a program that answers
        every state with the same message would loop for ever."""
        is_repeat = self.resent_position == room.table.position
        self.resent_position = room.table.position
        await (self.show(PONG) if is_repeat else room.show_again(self))

    async def chat(self, room: Room, user: User, message: Chat) -> None:
        # The thread runs `_send` again if it loses the database. A key stops a second copy.
        key = writing.read_key({"key": message.key}) or secrets.token_hex(8)
        players, watchers = rooms_of(room.table.terms.id)
        chat_room = players if room.table.is_with_the_players(self.player) else watchers
        async with room.turn_to_chat[chat_room]:
            if not hub.is_stopping:
                await _chat_thread.run(_send, user.pk, chat_room, message.text, key)


def _send(user_id: int, room: str, text: str, key: str) -> None:
    # The user is read again, so that a mute applies to a socket that is already open.
    writing.send(User.objects.get(pk=user_id), room, text, key=key)
