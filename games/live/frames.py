"""Turns a table into the text that its viewers are sent, doing each piece of work once."""

import time
from typing import Any, Protocol

import orjson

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


class Roles:
    """The roles at a table. They hold from its `only_moves_since` on."""

    def __init__(self, table: Table) -> None:
        self._shared = orjson.dumps(table_state(table))[:-1] + b","
        self._known: dict[Player | None, Role] = {}

    def of(self, table: Table, player: Player | None) -> Role:
        if (role := self._known.get(player)) is None:
            is_plain = player is not None and is_plain_watcher(table, player)
            role = self.of(table, None) if is_plain else Role(table, player, self._shared)
            self._known[player] = role
        return role


class Frame:
    """A state as one role sees it."""

    __slots__ = ("_changes", "_changes_since", "_fields", "_role", "_whole")

    def __init__(self, role: Role, fields: dict[str, Any]) -> None:
        self._role, self._fields = role, fields
        self._whole = self._changes = ""
        self._changes_since: object = None

    def text_for(self, viewer: Viewer) -> str:
        if viewer.wants_changes:
            last, viewer.last_frame = viewer.last_frame, self
            if last is not None and last._role is self._role and last is not self:
                return self._changes_from(last._fields) or self._whole_state()
        return self._whole_state()

    def _whole_state(self) -> str:
        self._whole = self._whole or (self._role.start + orjson.dumps(self._fields)[1:]).decode()
        return self._whole

    def _changes_from(self, fields: dict[str, Any]) -> str:
        if self._changes_since is not fields:
            changes = changes_between(fields, self._fields)
            self._changes = orjson.dumps(changes).decode() if changes else ""
            self._changes_since = fields
        return self._changes


class Frames:
    """One moment at a table."""

    def __init__(self, table: Table, roles: Roles, up_since: float) -> None:
        self._table, self._roles, self._now = table, roles, time.time()
        self._turn = turn_state(table, self._now, up_since)
        self._made: dict[Role, Frame] = {}

    def text_for(self, viewer: Viewer) -> str:
        role = self._roles.of(self._table, viewer.player)
        if (frame := self._made.get(role)) is None:
            fields = {**self._turn, **cards_state(self._table, role.seat, self._now)}
            frame = self._made[role] = Frame(role, fields)
        return frame.text_for(viewer)
