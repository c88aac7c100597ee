"""Looking back at a record: its scored hands, and the positions in one of them.

A frame holds its hand's whole history so far, so all the frames of a hand grow with the square of
its length. A long hand is therefore given only a page at a time.
"""

import json
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile

from django.http import HttpResponse

from accounts.models import User
from common.refusals import RefusedError
from engine.errors import GameError
from engine.game import NOBODY
from engine.match import Match as Position
from engine.record import read_record
from engine.replay import Replay
from engine.shapes import Json
from games.models import Match
from games.records import build_record
from games.stand_ins import StandIns

LAST_HAND = 10**6
LAST_MOVE = 10**9
PAGE_STEPS = 60_000
"""About how many steps of history one page holds, over all its frames."""
FRAME_STEPS = 50
"""The rest of a frame is about as large as this many steps."""


def hands_so_far(match: Match, first: int, viewer: User | None = None) -> Iterator[Json]:
    """While a match goes on, only its scored hands are listed."""
    if not (match.may_show_seeds or (viewer and match.seats.filter(user=viewer).exists())):
        match.reveal.check(time.time())
    if match.dealt_at is not None:
        record, show_seeds = build_record(match), match.may_show_seeds
        yield from past_hands(
            record, first, with_unfinished=match.has_record, show_seeds=show_seeds
        )


def past_hands(
    record: Json, first: int, *, with_unfinished: bool, show_seeds: bool = True
) -> Iterator[Json]:
    """A watcher's last view of each hand from number `first`: its history, count and seed."""
    late = [number for number, seat in enumerate(record["seats"]) if seat.get("taken_over_by")]
    stand_ins, unfinished = StandIns(late), None
    for replay, position in _positions(record):
        if position.number >= first:
            stand_ins.follow(position, replay.attendance)
            unfinished = position
            if position.hand.is_over():
                yield _past_hand(position, stand_ins, show_seeds)
                stand_ins, unfinished = StandIns(late), None
    if unfinished is not None and with_unfinished:
        yield _past_hand(unfinished, stand_ins, show_seeds)


def hands_response(hands: Iterable[Json], **fields: object) -> HttpResponse:
    """Encodes each hand as it comes, since a view takes several times the memory of its JSON."""
    response = HttpResponse(content_type="application/json")
    response.write(json.dumps(fields | {"hands": []}).removesuffix("]}"))
    for index, hand in enumerate(hands):
        response.write(f"{',' if index else ''}{json.dumps(hand)}")
    response.write("]}")
    return response


def frames(record: Json, number: int, seat: int, move: int | None = None) -> list[Json]:
    """Positions of one hand as the seat saw it: all of them, or the page that holds `move`."""
    if move is None:
        _refuse_a_long_hand(record, number)
    positions = takewhile(lambda position: position.number == number, _from_hand(record, number))
    return _as_frames(positions if move is None else _page(positions, move), number, seat)


def frames_ahead(record: Json, number: int, seat: int, move: int) -> list[Json]:
    """The page that holds `move`, filled up with later hands: a file is costly to send again."""
    return _as_frames(_page(_from_hand(record, number), move), number, seat)


def _past_hand(end: Position, stand_ins: StandIns, show_seed: bool) -> Json:
    moves = {"first_move": end.actions - end.hand.actions, "last_move": end.actions}
    return end.view(NOBODY, show_seed) | moves | {"stand_ins": stand_ins.changes}


def _refuse_a_long_hand(record: Json, number: int) -> None:
    for position in _from_hand(record, number):
        if position.number > number:
            return
        if position.hand.actions > (most := position.game.longest_usual_hand):
            message = (
                f"Hand {number} has over {most:,} moves. "
                "Ask for a page of it at a time, with `move`."
            )
            raise RefusedError("too_large", message, 413)


def _page(positions: Iterator[Position], move: int) -> Iterator[Position]:
    """Pages are counted from the start of the first hand, so they do not overlap within it."""
    steps, wanted = 0, None
    for position in positions:
        if wanted is None:
            before = max(0, move - position.actions)
            wanted = (before * FRAME_STEPS + before * (before - 1) // 2) // PAGE_STEPS
        if steps // PAGE_STEPS > wanted:
            return
        if steps // PAGE_STEPS == wanted:
            yield position
        steps += FRAME_STEPS + position.hand.actions


def _as_frames(positions: Iterator[Position], number: int, seat: int) -> list[Json]:
    found: list[Json] = []
    for position in positions:
        view = position.view(seat)
        before = found[-1]["view"]["history"] if found else []
        # Frames share the steps that they have in common, to save memory.
        if view["history"][: len(before)] == before:
            view["history"][: len(before)] = before
        found.append({"move": position.actions, "view": view, "face_up": position.hand.face_up()})
    if not found:
        raise RefusedError("not_found", f"This match has no hand {number}, or no such move.", 404)
    return found


def _from_hand(record: Json, number: int) -> Iterator[Position]:
    return (position for _, position in _positions(record) if position.number >= number)


def _positions(record: Json) -> Iterator[tuple[Replay, Position]]:
    """As far as the record is sound. A replay moves one position in place through a hand."""
    with suppress(GameError):
        replay = Replay(read_record(record))
        for position in replay.positions():
            yield replay, position
