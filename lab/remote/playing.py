"""Finds the room that a link means, and plays it to its end."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote

from websockets.sync.client import ClientConnection

from engine.shapes import Json
from lab.remote.choosing import Chooser
from lab.remote.seat import TRY_LATER, Seat
from lab.remote.site import InterruptedLinkError, Site, SiteError, read_object


class Result(NamedTuple):
    id: str
    seat: int
    place: int | None
    """None at a table that gives no places."""


def find_room(site: Site, chooser: Chooser) -> str:
    link = site.link
    if link.code:
        return str(site.request("GET", f"codes/{quote(link.code)}")["id"])
    if link.ladder:
        chooser.prepare(link.ladder)
        return str(site.request("POST", "ladder", {"game": link.ladder})["id"])
    return link.room


def play_room(site: Site, room: str, seat: Seat) -> Result:
    while True:
        try:
            with site.room_socket(room) as connection:
                return _result(room, _play_on(connection, site, seat))
        except InterruptedLinkError as error:
            seat.forget_answer()
            site.pause(str(error))


def _play_on(connection: ClientConnection, site: Site, seat: Seat) -> Json:
    """Answers the server until the match is finished, and returns the last state."""
    state: Json | None = None
    while True:
        for message in _arrivals(connection):
            if message.get("type") == "state":
                state = message
                site.note_answer()
                if state["status"] == "finished":
                    return state
            elif message.get("type") == "refused":
                seat.hear_refusal(message["code"], message["message"])
                if message["code"] in TRY_LATER:
                    site.pause(message["message"])
        if state and (answer := seat.answer(state)):
            connection.send(json.dumps(answer))


def _arrivals(connection: ClientConnection) -> Iterator[Json]:
    """The next message and any that wait behind it, so that only the last state is answered."""
    yield read_object(connection.recv())
    with suppress(TimeoutError):
        while True:
            yield read_object(connection.recv(timeout=0))


def _result(room: str, state: Json) -> Result:
    seat, places = state["seat"], state["places"]
    if not places and not state["seq"]:
        raise SiteError("The room closed before the deal.")
    if seat is None:
        raise SiteError("That match has ended, and you have no seat in it.")
    return Result(room, seat, places[seat] if places else None)
