"""Turns a table into the text that its viewers are sent, doing each piece of work once."""

import time
from collections.abc import Iterator
from typing import Protocol

import orjson

from engine.shapes import Json
from table.changes import changes_between
from table.events import Player
from table.messages import cards_state, is_plain_watcher, role_state, table_state, turn_state
from table.state import Table


class Viewer(Protocol):
    player: Player | None
    wants_changes: bool
    last_frame: "Frame | None"
    """What they were last sent."""

    async def send_text(self, text: str) -> None: ...


class Role:
    """A player, or all the plain watchers, for as long as the table sees nothing but moves.

    `start` is the part of their state that those moves leave unchanged, already encoded.
    """

    __slots__ = ("seat", "start")

    def __init__(self, table: Table, player: Player | None, shared: bytes) -> None:
        state = role_state(table, player)
        self.seat, self.start = state["seat"], shared + orjson.dumps(state)[1:-1] + b","


Frame = tuple[Role, Json]
"""A state as one role sees it: the role, and the fields that a move may change."""


class Roles(dict[Player | None, Role]):
    """The roles at a table, by player. They hold from its `only_moves_since` on."""

    def __init__(self, table: Table) -> None:
        self._table, self._shared = table, orjson.dumps(table_state(table))[:-1] + b","

    def __missing__(self, player: Player | None) -> Role:
        is_plain = player is not None and is_plain_watcher(self._table, player)
        role = self[player] = self[None] if is_plain else Role(self._table, player, self._shared)
        return role


def texts(
    table: Table, roles: Roles, up_since: float, viewers: list[Viewer]
) -> Iterator[tuple[Viewer, str]]:
    """What to send each viewer now. Their next changes assume that a text, once taken, is sent."""
    now = time.time()
    turn = turn_state(table, now, up_since)
    frames: dict[Role, Frame] = {}
    # Viewers who have the same role, and had the same state, are sent the same text.
    known: dict[tuple[Role, int], str] = {}
    lasts = [viewer.last_frame for viewer in viewers]  # Held, so that no `id` is used again.
    for viewer, last in zip(viewers, lasts, strict=True):
        role = roles[viewer.player]
        if (frame := frames.get(role)) is None:
            frame = frames[role] = role, {**turn, **cards_state(table, role.seat, now)}
        if (text := known.get((role, id(last)))) is None:
            text = known[role, id(last)] = _text(frame, last)
        if viewer.wants_changes:
            viewer.last_frame = frame
        yield viewer, text


def _text(frame: Frame, last: Frame | None) -> str:
    role, fields = frame
    if last and last[0] is role and (changes := changes_between(last[1], fields)):
        return orjson.dumps(changes).decode()
    return (role.start + orjson.dumps(fields)[1:]).decode()
