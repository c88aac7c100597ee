"""Files into and out of the replay viewer: records of any game, and poker hand histories."""

import io
from itertools import islice
from typing import Annotated

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from ninja import Query, Router
from typing_extensions import TypedDict

from common.api import Answer, answers_with
from common.clients import client_address
from common.fields import QueryFlag, query_between
from common.limits import Limit
from common.refusals import RefusedError
from engine.errors import MalformedError
from engine.game import NOBODY
from engine.record import decode, read_record
from engine.replay import replay_record
from engine.shapes import Json, as_object, as_whole_between
from games import replays
from games.answers import Fault, Frames, Hands
from games.api import FramesQuery
from games.records import build_record
from games.store import ended_match
from lab.phh import viewing
from lab.phh.export import export_record
from lab.phh.files import as_text, split_hands
from lab.phh.playback import replay_hand
from ratings.game_field import Game
from table.notes import notes_for, stints_of

LARGEST_FILE = 2 * 1024 * 1024
MOST_HANDS = 20_000
MOST_RECORD_HANDS = 5000
"""Fewer, since all the hands of a record are replayed to describe it."""
FILES = Limit("files", count=600, seconds=600)
FILE_TYPES = {
    "application/json": {"schema": {"$ref": "#/components/schemas/Record"}},
    "text/plain": {"schema": {"type": "string"}},
}
Number = Annotated[int, query_between(0, LARGEST_FILE)]
router = Router(auth=None)


def viewer(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/replay_file.html", {"largest_file": LARGEST_FILE})


class FileQuery(FramesQuery):
    seat: Number | None = None
    """Whose view. A watcher's by default."""
    hand: Number = 0
    """Asks for this hand's frames."""
    part: Number = 1
    """Which hand of a .phhs file."""
    split: QueryFlag = False
    """Cuts a file of several PHH hands into the text of each."""
    line: Number = 1
    """The line of its file at which this text starts."""


class FileSeat(TypedDict):
    name: str


class FileContents(Hands):
    game: Game
    seats: list[FileSeat]
    parts: int
    error: Fault | None
    notes: list[str]


class FilePart(TypedDict):
    text: str
    line: int


class FileParts(Answer):
    parts: int
    texts: list[FilePart]


@router.post(
    "replays",
    response=FileContents | Frames | FileParts,
    openapi_extra={"requestBody": {"required": True, "content": FILE_TYPES}},
)
def read_file(request: HttpRequest, query: Query[FileQuery]) -> HttpResponse:
    """Describe a record or PHH file of up to 2 MiB, or give one hand's frames. Nothing is kept."""
    FILES.spend(client_address(request))
    data = request.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        message = f"The viewer takes files of up to {LARGEST_FILE >> 20} MiB."
        raise RefusedError("too_large", message, 413)
    text = as_text(io.BytesIO(data)).read()
    if not text.lstrip().startswith("{"):
        return JsonResponse(_history(text, query))
    query.ignore("part", "split", "line", when="on a record")
    record = as_object(decode(data), "A record")
    if not query.hand:
        query.ignore("seat", "move", when="without `hand`")
        return _about_record(record)
    hand = as_whole_between(query.hand, "`hand`", 1, MOST_RECORD_HANDS)
    seat = _checked(query.seat, len(read_record(record).bots))
    if query.move is None:
        return JsonResponse({"frames": replays.frames(record, hand, seat)})
    return JsonResponse({"frames": replays.frames_ahead(record, hand, seat, query.move)})


@router.get("matches/{str:match_id}/phh", url_name="phh", openapi_extra=answers_with("text/plain"))
def hand_histories(request: HttpRequest, match_id: str) -> HttpResponse:
    """A finished match of Hold'em, as a .phhs file of poker hand histories."""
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


def _history(text: str, query: FileQuery) -> Json:
    """Each hand of a .phhs file has players of its own, so it is shown as a match by itself."""
    query.ignore("move", when="on a PHH file")
    parts = [*islice(split_hands(io.StringIO(text), query.line), MOST_HANDS + 1)]
    if len(parts) > MOST_HANDS:
        raise MalformedError(f"It has over {MOST_HANDS:,} hands.")
    can_split = len(parts) > 1 and all(each.text for each in parts)
    if query.split and can_split:
        query.ignore("part", "hand", "seat", when="when the file is split")
        texts = [{"text": each.text, "line": each.line} for each in parts]
        return {"parts": len(parts), "texts": texts}
    if not 1 <= query.part <= len(parts):
        raise MalformedError(f"The file's hands are numbered 1 to {len(parts)}.")
    fields = parts[query.part - 1].fields()
    names = viewing.player_names(fields)
    frames = viewing.frames(fields, _checked(query.seat, len(names)))
    if query.hand:
        return {"frames": frames}
    return {
        "game": viewing.GAME,
        "seats": [{"name": _name({"name": name}, number)} for number, name in enumerate(names)],
        "hands": [frames[-1]["view"] | {"first_move": 0, "last_move": len(frames) - 1}],
        "parts": len(parts),
        "error": None,
        "notes": replay_hand(fields).notes,
    }


def _name(seat: Json, number: int) -> str:
    seat = {"name": seat.get("taken_over_by") or seat.get("name")}
    name = seat.get("name")
    return name[:40] if isinstance(name, str) and name.strip() else f"Seat {number + 1}"


def _checked(seat: int | None, seats: int) -> int:
    if seat is None:
        return NOBODY
    if seat >= seats:
        raise MalformedError(f"There are only {seats} seats.")
    return seat
