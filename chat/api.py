"""The JSON routes of chat. docs/api.md is their reference."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts import sanctions
from accounts.models import User
from accounts.users import find_user
from accounts.visitors import api_route, known_user
from chat import reading, writing
from chat.access import direct_room
from common.clients import client_address
from common.parsing import LAST_ID, json_body, whole_number
from engine.shapes import as_flag, as_text, as_whole_between


@api_route("GET")
def history(request: HttpRequest, room: str) -> HttpResponse:
    before = whole_number(request.GET, "before", default=LAST_ID, low=1, high=LAST_ID)
    user = known_user(request)
    return JsonResponse(reading.history(user, _key(user, room), before))


@api_route("POST")
def send(request: HttpRequest, room: str) -> HttpResponse:
    user = known_user(request)
    sanctions.note_address(user, client_address(request))
    body = json_body(request)
    text, key = as_text(body.get("text"), "`text`"), writing.read_key(body)
    return JsonResponse({"id": writing.send(user, _key(user, room), text, key=key).pk})


@api_route("POST")
def membership(request: HttpRequest, room: str) -> HttpResponse:
    user, body = known_user(request), json_body(request)
    changes: dict[str, int | bool] = {
        name: as_flag(body[name], f"`{name}`") for name in ("muted", "free_text") if name in body
    }
    if "read_up_to" in body:
        changes["read_up_to"] = as_whole_between(body["read_up_to"], "`read_up_to`", 0, LAST_ID)
    writing.update_membership(user, _key(user, room), changes)
    return JsonResponse({})


@api_route("POST")
def edit(request: HttpRequest, message_id: int) -> HttpResponse:
    user = known_user(request)
    message = reading.find_message(user, message_id)
    writing.edit(user, message, as_text(json_body(request).get("text"), "`text`"))
    return JsonResponse({})


@api_route("POST")
def delete(request: HttpRequest, message_id: int) -> HttpResponse:
    user = known_user(request)
    writing.delete(user, reading.find_message(user, message_id))
    return JsonResponse({})


@api_route("POST")
def react(request: HttpRequest, message_id: int) -> HttpResponse:
    user = known_user(request)
    message = reading.find_message(user, message_id)
    body = json_body(request)
    on = None if body.get("on") is None else as_flag(body["on"], "`on`")
    writing.react(user, message, as_text(body.get("emoji"), "`emoji`"), on)
    return JsonResponse({})


def _key(user: User, room: str) -> str:
    """`@name` stands for the direct conversation with that person."""
    return direct_room(user, find_user(room[1:])) if room.startswith("@") else room
