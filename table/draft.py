"""A change to a table that has not been committed, and so has not happened."""

import secrets
from collections.abc import Callable

from engine import thinking
from engine.fairdeal import digest
from table.events import Ending, Event, Kind, Player
from table.state import Status, Table, Terms

Search = Callable[[thinking.Question], tuple[int, int] | None]


def new_master() -> str:
    return secrets.token_hex(32)


class Draft:
    """Events, and a copy of the table with them applied."""

    def __init__(self, before: Table, now: float, search: Search = thinking.answer) -> None:
        self.before = before
        self.table = before.copy()
        self.now = now
        self.search = search
        self.searches = 0
        self.events: list[Event] = []

    def add(self, kind: Kind, seat: int = -1, text: str = "", player: Player | None = None) -> None:
        event = Event(kind, self.now, seat, text, player)
        self.table.apply(event)
        self.events.append(event)

    def reseed(self) -> None:
        self.table.master = new_master()
        self.add(Kind.RESEED, text=digest(self.table.master))

    def set_terms(self, terms: Terms) -> None:
        if terms != self.before.terms:
            self.table.terms = terms
            self.add(Kind.TERMS)

    def finish(self, ending: Ending) -> None:
        """The one way in which a match ends."""
        self.add(Kind.FINISH, text=ending.value)

    def settle(self) -> None:
        """Adds what follows by itself: a deal that everybody is ready for, or the end."""
        table = self.table
        if table.status == Status.PLAYING and table.only_moves_since <= self.before.position:
            return
        if table.status == Status.SEEDING and all(c.bot or c.seed for c in table.chairs):
            self.add(Kind.DEAL)
        if self.events and not (table.terms.public or table.ending):
            self._find_a_host()
        # A hand can be over as soon as it is dealt, so one step may call for another.
        while table.play and table.status == Status.BETWEEN:
            if table.play.match.over:
                self.finish(Ending.TARGET)
            elif len(table.staying()) < 2:
                self.finish(Ending.RESIGNATION)
            elif table.in_own_hands and not table.awaited():
                self.add(Kind.DEAL)
            else:
                return

    def _find_a_host(self) -> None:
        table = self.table
        chairs = [table.chairs[seat] for seat in table.in_own_hands]
        if table.host is None and not table.play:
            # The role waits for the opener, however many others sit down first.
            chairs = [c for c in chairs if c.player and c.player.id == table.terms.opener]
        if chairs and not any(chair.player and chair.player.id == table.host for chair in chairs):
            heir = next((chair for chair in chairs if chair.process), chairs[0])
            self.add(Kind.HOST, player=heir.player)


Command = Callable[[Draft], None]
"""Adds events to a draft, or raises a refusal. After a lost race it is run again."""


def drafted(table: Table, command: Command, now: float, search: Search = thinking.answer) -> Draft:
    draft = Draft(table, now, search)
    command(draft)
    draft.settle()
    return draft
