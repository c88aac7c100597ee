"""Files into and out of the replay viewer: records of any game, and poker hand histories."""

import io
from itertools import islice

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from accounts.visitors import api_route
from common.clients import client_address
from common.limits import Limit
from common.parsing import whole_number, yes_or_no
from common.refusals import RefusedError
from engine.errors import MalformedError
from engine.game import NOBODY
from engine.record import decode, read_record
from engine.replay import replay_record
from engine.shapes import Json, as_object, as_whole_between
from games import replays
from games.records import build_record
from games.store import ended_match
from lab.phh import viewing
from lab.phh.export import export_record
from lab.phh.files import as_text, split_hands
from lab.phh.playback import replay_hand
from table.notes import notes_for, stints_of

LARGEST_FILE = 2 * 1024 * 1024
MOST_HANDS = 20_000
MOST_RECORD_HANDS = 5000
"""Fewer, since all the hands of a record are replayed to describe it."""
FILES = Limit("files", count=600, seconds=600)


def viewer(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/replay_file.html", {"largest_file": LARGEST_FILE})


@api_route("POST")
def read_file(request: HttpRequest) -> HttpResponse:
    """Describes the file in the body, or with `hand` gives that hand's frames. Nothing is kept."""
    FILES.spend(client_address(request))
    data = request.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        message = f"The viewer takes files of up to {LARGEST_FILE >> 20} MiB."
        raise RefusedError("too_large", message, 413)
    text = as_text(io.BytesIO(data)).read()
    hand, seat = _number(request, "hand", 0), _number(request, "seat", NOBODY)
    if not text.lstrip().startswith("{"):
        return JsonResponse(_history(request, text, hand, seat))
    record = as_object(decode(data), "A record")
    if not hand:
        return _about_record(record)
    as_whole_between(hand, "`hand`", 1, MOST_RECORD_HANDS)
    seat, move = _checked(seat, len(read_record(record).bots)), replays.wanted_move(request.GET)
    if move is None:
        return JsonResponse({"frames": replays.frames(record, hand, seat)})
    return JsonResponse({"frames": replays.frames_ahead(record, hand, seat, move)})


@api_route("GET")
def hand_histories(request: HttpRequest, match_id: str) -> HttpResponse:
    FILES.spend(client_address(request))
    text = export_record(build_record(ended_match(match_id)))
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


def _about_record(record: Json) -> HttpResponse:
    outcome = replay_record(record, searches=0, most_hands=MOST_RECORD_HANDS)
    if (replay := outcome.replay) is None:
        raise MalformedError(str(outcome.error))
    stints = stints_of(replay.attendance)
    notes = notes_for(stints, replay.match.scores, replay.places())
    seats = [
        {"name": _name(seat, number), "note": notes[number], "bot_moves": stints[number].bot_moves}
        for number, seat in enumerate(record["seats"])
    ]
    hands = replays.past_hands(record, first=1, with_unfinished=True)
    game, error = replay.record.game.name, outcome.fault()
    return replays.hands_response(hands, game=game, seats=seats, parts=1, error=error, notes=[])


def _history(request: HttpRequest, text: str, hand: int, seat: int) -> Json:
    """Each hand of a .phhs file has players of its own, so it is shown as a match by itself."""
    first_line, part = _number(request, "line", 1), _number(request, "part", 1)
    parts = [*islice(split_hands(io.StringIO(text), first_line), MOST_HANDS + 1)]
    if len(parts) > MOST_HANDS:
        raise MalformedError(f"It has over {MOST_HANDS:,} hands.")
    can_split = len(parts) > 1 and all(each.text for each in parts)
    if yes_or_no(request.GET, "split", default=False) and can_split:
        texts = [{"text": each.text, "line": each.line} for each in parts]
        return {"parts": len(parts), "texts": texts}
    if not 1 <= part <= len(parts):
        raise MalformedError(f"The file's hands are numbered 1 to {len(parts)}.")
    fields = parts[part - 1].fields()
    names = viewing.player_names(fields)
    frames = viewing.frames(fields, _checked(seat, len(names)))
    if hand:
        return {"frames": frames}
    return {
        "game": viewing.GAME,
        "seats": [{"name": _name({"name": name}, number)} for number, name in enumerate(names)],
        "hands": [frames[-1]["view"] | {"first_move": 0, "last_move": len(frames) - 1}],
        "parts": len(parts),
        "error": None,
        "notes": replay_hand(fields).notes,
    }


def _number(request: HttpRequest, field: str, default: int) -> int:
    return whole_number(request.GET, field, default=default, low=0, high=LARGEST_FILE)


def _name(seat: Json, number: int) -> str:
    name = seat.get("name")
    return name[:40] if isinstance(name, str) and name.strip() else f"Seat {number + 1}"


def _checked(seat: int, seats: int) -> int:
    if seat >= seats:
        raise MalformedError(f"There are only {seats} seats.")
    return seat
