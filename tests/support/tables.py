"""Stored tables driven without sockets, on a clock that the test holds."""

import time
from functools import partial

from accounts.users import create_guest
from engine.catalog import GAMES
from engine.fairdeal import digest
from games import rooms, store
from games.models import Match
from games.summaries import summaries
from table import deadlines, playing, seating
from table.state import Status
from table.terms import LOBBY, PRIVATE
from verify.matches import verify_match

PROCESS = "web-1"


class Scene:
    def __init__(
        self, people=2, bots=(), rules=None, game="eights", users=None, public=False, **plan
    ):
        self.game = GAMES[game]
        self.users = users or [create_guest() for _ in range(people)]
        self.players = [store.player_of(user) for user in self.users]
        chairs = rooms.line_up(self.game, len(self.users) + len(bots), bots, host=None)
        plan.setdefault("preset", LOBBY if public else PRIVATE)
        plan = rooms.Plan(self.game, self.game.rules(rules or {}), chairs, **plan)
        self.id = rooms.open_room(plan, self.users[0]).pk
        self.now = time.time()
        self.up_since = 0

    @property
    def table(self):
        return store.load(self.id)

    @property
    def match(self):
        return Match.objects.get(pk=self.id)

    def do(self, command, person, **arguments):
        command = partial(command, player=self.players[person], **arguments)
        return store.act(self.id, command, self.now)

    def sit(self, person):
        self.do(seating.sit, person, seed_hash=digest(f"seed {person}"))
        return self.arrive(person)

    def give_seed(self, person):
        return self.do(seating.give_seed, person, seed=f"seed {person}")

    def arrive(self, person):
        return self.do(playing.arrive, person, process=PROCESS)

    def depart(self, person):
        return self.do(playing.depart, person, process=PROCESS)

    def deal(self):
        for step in (self.sit, self.give_seed):
            for person in range(len(self.users)):
                step(person)
        return self

    def wait(self, seconds):
        """Lets time pass, running each deadline as it falls."""
        end = self.now + seconds
        while True:
            deadline = deadlines.Schedule(self.table, self.up_since).next_deadline()
            if deadline is None or deadline.at > end:
                break
            self.now = max(self.now, deadline.at)
            store.act(self.id, partial(deadlines.run_due, up_since=self.up_since), self.now)
        self.now = end
        return self.table

    def play(self, until=lambda table: False, choice=0):
        """People make one of their legal moves, and bots their own, with no time passing."""

        def command(draft):
            while not draft.table.ending and not until(draft.table):
                self._step(draft, choice)
                draft.settle()

        store.act(self.id, command, self.now)
        return self

    def play_a_hand(self):
        return self.play(until=lambda table: table.status == Status.BETWEEN)

    def _step(self, draft, choice):
        table = draft.table
        if table.play.due():
            playing.move_bot(draft)
            return
        seat = table.awaited()[0]
        player = table.chairs[seat].player
        if table.status == Status.BETWEEN:
            playing.next_hand(draft, player)
        else:
            playing.move(draft, player, table.seq, table.play.match.legal(seat)[choice])


def result(scene):
    verify_match(scene.id)
    summary = summaries([scene.match])[0]
    assert summary["verdict"] == "valid", summary["error"]
    return summary
