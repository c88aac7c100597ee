"""The routes of chat."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import P, PathEx, Query, Router

from accounts import sanctions
from accounts.models import User
from accounts.users import find_user
from accounts.visitors import known_user
from chat import reading, writing
from chat.access import direct_room
from common.api import OPTIONAL_BODY, Answer, JsonBody, Made
from common.clients import client_address
from common.fields import Check, Fields, Flag, QueryFields, Text, between, query_between
from common.parsing import LAST_ID
from common.server_messages import ChatHistory
from engine.shapes import as_text

ROOMS = "table:ID, watch:ID, club:ID, dm:A:B (two user ids, the lower first) or @name"
ChatRoom = PathEx[str, P(description=ROOMS)]
router = Router()


class Earlier(QueryFields):
    before: Annotated[int, query_between(1, LAST_ID)] = LAST_ID
    """A message's id."""


class History(ChatHistory, Answer):
    """The oldest message comes first. Its `at` is a date and time in ISO 8601."""


@router.get("chat/{str:room}", response=History)
def history(request: HttpRequest, room: ChatRoom, query: Query[Earlier]) -> HttpResponse:
    """The latest 40 messages, and the room's settings."""
    user = known_user(request)
    return JsonResponse(reading.history(user, _key(user, room), query.before))


class MessageText(Fields):
    text: Annotated[str, Check(as_text, minLength=1, maxLength=writing.LONGEST_MESSAGE)]


class NewMessage(MessageText):
    key: Annotated[str, Check(as_text, pattern="^[!-~]{1,64}$")] | None = None
    """A message with a key that you have already used in this room is not posted again."""


@router.post("chat/{str:room}/messages", response=Made)
def send(request: HttpRequest, room: ChatRoom, body: JsonBody[NewMessage]) -> HttpResponse:
    """Say something."""
    user, key = known_user(request), writing.read_key({"key": body.key})
    sanctions.note_address(user, client_address(request))
    return JsonResponse({"id": writing.send(user, _key(user, room), body.text, key=key).pk})


class Membership(Fields):
    muted: Flag | None = None
    free_text: Flag | None = None
    read_up_to: Annotated[int, between(0, LAST_ID)] | None = None
    """A message's id. It only moves forwards."""


@router.post("chat/{str:room}/membership", response=Answer, openapi_extra=OPTIONAL_BODY)
def membership(request: HttpRequest, room: ChatRoom, body: JsonBody[Membership]) -> HttpResponse:
    """Mark messages as read, mute the room, or agree to free text."""
    user = known_user(request)
    writing.update_membership(user, _key(user, room), body.model_dump(exclude_none=True))
    return JsonResponse({})


@router.post("messages/{int:message_id}/edit", response=Answer)
def edit(request: HttpRequest, message_id: int, body: JsonBody[MessageText]) -> HttpResponse:
    """Change your own message."""
    user = known_user(request)
    writing.edit(user, reading.find_message(user, message_id), body.text)
    return JsonResponse({})


@router.post("messages/{int:message_id}/delete", response=Answer)
def delete(request: HttpRequest, message_id: int) -> HttpResponse:
    """Delete your own message."""
    user = known_user(request)
    writing.delete(user, reading.find_message(user, message_id))
    return JsonResponse({})


class Reaction(Fields):
    on: Flag | None = None
    """Without it, the reaction is toggled."""
    emoji: Text


@router.post("messages/{int:message_id}/react", response=Answer)
def react(request: HttpRequest, message_id: int, body: JsonBody[Reaction]) -> HttpResponse:
    """Add a reaction, or take yours back."""
    user = known_user(request)
    writing.react(user, reading.find_message(user, message_id), body.emoji, body.on)
    return JsonResponse({})


def _key(user: User, room: str) -> str:
    """`@name` stands for the direct conversation with that person."""
    return direct_room(user, find_user(room[1:])) if room.startswith("@") else room
