"""What the longest hands cost a web process: CPU for a move and its two states, and their size.

Two programs drag out one hand of each game. Each is compared with the first moves of the same hand.
Usage: python -m benchmarks.long_hands
"""

import json
import time
from collections.abc import Callable
from functools import partial
from statistics import mean

from engine.catalog import GAMES
from engine.fairdeal import digest
from engine.shapes import Json
from table import playing, seating
from table.draft import drafted
from table.events import Player
from table.messages import table_state, turn_state, viewer_state
from table.state import Status, empty_table
from table.terms import Source, Terms

SAMPLE = 20
"""The moves that are timed, at each end of the hand."""


def smallest_raise(legal: list[str]) -> str:
    return next((move for move in legal if move.startswith("raise")), "call")


def stall(legal: list[str]) -> str:
    """Draws whenever it may, and plays only when it must."""
    return "draw" if "draw" in legal else legal[0]


HANDS: list[tuple[str, Json, Callable[[list[str]], str]]] = [
    ("holdem", {"stack": 10**9, "blind": 2}, smallest_raise),
    ("eights", {}, stall),
    ("last-card", {}, stall),
]


def drag_out(name: str, rules: Json, choose: Callable[[list[str]], str]) -> list[tuple[float, int]]:
    """The CPU seconds of each move of one hand, and the bytes of the state that follows it."""
    game = GAMES[name]
    terms = Terms(Source.PRIVATE, id="", game=game, rules=game.rules(rules), seats=2)
    table = empty_table(terms, "0" * 64)
    players = [Player(number, f"Program {number}", "program") for number in range(2)]
    for player in players:
        sit = partial(seating.sit, player=player, seed_hash=digest("seed"), seed="seed")
        table = drafted(table, sit, 0).table
    shared, costs = table_state(table), []
    while table.status == Status.PLAYING:
        mover = players[table.awaited()[0]]
        text = choose(viewer_state(table, mover)["legal"])
        move = partial(playing.move, player=mover, seq=table.seq, text=text)
        began = time.process_time()
        table = drafted(table, move, 0).table
        public = {**shared, **turn_state(table, 0, 0)}
        states = [json.dumps({**public, **viewer_state(table, player)}) for player in players]
        costs.append((time.process_time() - began, len(states[0])))
    return costs


def main() -> None:
    for name, rules, choose in HANDS:
        seconds, sizes = zip(*drag_out(name, rules, choose), strict=True)
        first, last = mean(seconds[:SAMPLE]), mean(seconds[-SAMPLE:])
        print(
            f"{name}: {len(sizes):,} moves, largest state {max(sizes) / 1000:.0f} KB, "
            f"last moves {last * 1000:.2f} ms each, {last / first:.1f} times the first"
        )


if __name__ == "__main__":
    main()
