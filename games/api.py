"""The JSON routes of rooms and matches. docs/api.md is their reference."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.users import named_user
from accounts.visitors import api_route, known_user
from chat import writing
from common.clients import client_address, client_of
from common.limits import Limit
from common.parsing import json_body, whole_number
from common.refusals import RefusedError
from engine.catalog import find_game
from engine.errors import MalformedError
from engine.game import NOBODY
from engine.shapes import as_flag, as_list, as_text, as_word
from games import codes, replays, rooms, seeks
from games.links import shareable_origin
from games.models import Match
from games.records import build_record
from games.replays import LAST_HAND
from games.store import ended_match, find_match
from games.summaries import summaries

REPLAYS = Limit("replay requests", count=3000, seconds=600)
LONGEST_REQUEST_ID = 200


@api_route("POST")
def create_room(request: HttpRequest) -> HttpResponse:
    user, body = known_user(request), json_body(request)
    game = find_game(body.get("game"))
    bots = [as_word(bot, "A bot") for bot in as_list(body.get("bots", []), "`bots`")]
    plan = rooms.Plan(
        game,
        game.rules(body.get("rules", {})),
        rooms.line_up(game, body.get("seats"), bots, host=None),
        clocked=as_flag(body.get("clock", False), "`clock`"),
        casual=as_flag(body.get("casual", False), "`casual`"),
    )
    if "request_id" not in body:
        return _room(request, rooms.open_room(plan, user))
    request_id = as_text(body["request_id"], "`request_id`")
    if not 0 < len(request_id) <= LONGEST_REQUEST_ID:
        raise MalformedError(f"`request_id` has 1 to {LONGEST_REQUEST_ID} characters.")
    return _room(request, rooms.open_room_once(plan, user, request_id))


@api_route("POST")
def seek(request: HttpRequest) -> HttpResponse:
    user, body = known_user(request), json_body(request)
    # A page seeks again by itself, but a program chooses each table that it asks for.
    by_token = bool(request.headers.get("Authorization"))
    several_tables = as_flag(body.get("several_tables", by_token), "`several_tables`")
    game = find_game(body.get("game"))
    return _room(request, seeks.seek(user, game, several_tables=several_tables))


@api_route("GET")
def room_by_code(request: HttpRequest, code: str) -> HttpResponse:
    return _room(request, codes.room_with_code(code, client_of(request)))


@api_route("POST")
def rematch(request: HttpRequest, match_id: str) -> HttpResponse:
    return _room(request, rooms.rematch(find_match(match_id), known_user(request)))


@api_route("POST")
def invite(request: HttpRequest, match_id: str) -> HttpResponse:
    user, match = known_user(request), find_match(match_id)
    friend = named_user(json_body(request))
    if not match.invite or not match.seats.filter(user=user, kicked=False).exists():
        raise RefusedError("forbidden", "You can invite friends to your own private room.", 403)
    text = f"Come and play {match.rule_book.title}. The invite code is {match.invite}."
    sent = writing.invite(user, friend, text, link=match.get_absolute_url())
    return JsonResponse({"id": sent.pk})


@api_route("GET")
def match_summary(request: HttpRequest, match_id: str) -> HttpResponse:
    return JsonResponse(summaries([find_match(match_id)])[0])


@api_route("GET")
def record(request: HttpRequest, match_id: str) -> HttpResponse:
    return JsonResponse(build_record(ended_match(match_id)))


@api_route("GET")
def hands(request: HttpRequest, match_id: str) -> HttpResponse:
    REPLAYS.spend(client_address(request))
    first = whole_number(request.GET, "from", default=1, low=1, high=LAST_HAND)
    return replays.hands_response(replays.hands_so_far(find_match(match_id), first))


@api_route("GET")
def frames(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    REPLAYS.spend(client_address(request))
    match = ended_match(match_id)
    last_seat = match.seat_count - 1
    seat = whole_number(request.GET, "seat", default=NOBODY, low=0, high=last_seat)
    move = replays.wanted_move(request.GET)
    return JsonResponse({"frames": replays.frames(build_record(match), number, seat, move)})


def _room(request: HttpRequest, match: Match) -> HttpResponse:
    url = shareable_origin(request).url + match.get_absolute_url()
    ways_in = {"code": match.code or None, "invite": match.invite or None}
    return JsonResponse({"id": match.pk, **ways_in, "url": url})
