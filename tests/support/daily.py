"""Daily deals driven without sockets."""

import time

from engine.catalog import GAMES
from games import store
from tests.support.tables import Scene
from training.daily import tables
from verify.matches import verify_match

NOON = "2030-03-10 12:00 +0000"


class DailyScene(Scene):
    """One player at today's deal, or practising on `deal`."""

    def __init__(self, user, game="eights", deal=None):
        self.game, self.users, self.players = GAMES[game], [user], [store.player_of(user)]
        match = tables.open_practice(user, deal) if deal else tables.open_attempt(user, self.game)
        self.id, self.now, self.up_since = match.pk, time.time(), 0

    def finish(self, choice=0):
        self.now = time.time()
        self.deal().play(choice=choice)
        verify_match(self.id)
        return self
