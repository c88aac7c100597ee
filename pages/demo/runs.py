"""Runs for the demo's score boards, and one forgery for its admin to look at."""

import secrets
import time

from accounts.models import User
from engine.game import Game
from engine.record import read_record
from engine.replay import Replay
from games import rooms, runs, store
from pages.demo.players import play_alone
from table import playing
from table.draft import Draft
from verify import device_runs, run_tokens
from verify.matches import verify_match

HANDS = 5


def play_a_server_run(game: Game, user: User) -> None:
    match = rooms.open_room(_usual_run(game), user)
    draft = Draft(store.load(match.pk), time.time())
    play_alone(draft, [user], until=lambda table: table.play and table.play.match.number == HANDS)
    playing.wind_up_run(draft)
    store.commit([draft])
    verify_match(match.pk)


def play_a_device_run(game: Game, user: User, *, inflate_by: int = 0) -> None:
    issued = device_runs.issue(user, _usual_run(game), secrets.token_hex(16), commitment=None)
    replay = Replay(read_record(issued["record"]))
    replay.attendance.bots[0] = game.usual_bot  # It stands in for the demo player.
    actions = [(int(seat), str(move)) for _ in range(HANDS) for seat, move in replay.play_bots()]
    terms = run_tokens.read(issued["token"])
    device_runs.submit(user, terms, actions, replay.match.scores[0] + inflate_by)
    verify_match(terms.run)


def _usual_run(game: Game) -> rooms.Plan:
    bots = [game.usual_bot.label] * game.run_bots[0]
    chairs = rooms.line_up(game, len(bots) + 1, bots, host=None)
    return runs.as_run(rooms.Plan(game, game.rules({}), chairs, with_code=False))
