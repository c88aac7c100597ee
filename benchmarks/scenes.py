"""Stretches of play with every big moment in them, and a table's page to show them on."""

import json
import random
from collections.abc import Callable
from itertools import count
from typing import Any

from playwright.sync_api import Page, WebSocketRoute

from engine.catalog import GAMES
from engine.fairdeal import digest
from engine.match import Deal, Match, start_match
from engine.shapes import Json


def state_of(match: Match) -> Json:
    """The fields of a state message that play changes, as seat 0 gets them."""
    view = match.view(0)
    status = "between" if view["result"] else "playing"
    awaited = [view["turn"] or 0]
    return {"view": view, "legal": match.legal(0), "status": status, "awaited": awaited}


def play_hand(
    match: Match, choose: Callable[[list[tuple[int, str]]], tuple[int, str]]
) -> list[Json]:
    states = [state_of(match)]
    while not match.hand.is_over():
        seats = match.hand.actors()
        seat, move = choose([(seat, move) for seat in seats for move in match.legal(seat)])
        match.play(seat, match.game.parse_move(move))
        states.append(state_of(match))
    return states


def new_match(name: str, rules: Json, seats: int, seed: int = 0) -> Match:
    game = GAMES[name]
    return start_match(game, game.rules(rules), seats, Deal(digest("scenes"), [str(seed)]))


def shedding_hand(name: str, rules: Json, seats: int, wanted: list[str], moves: int) -> list[Json]:
    """The deal and the last `moves` of the first random hand that has each of `wanted` in those."""
    for seed in count():
        dice = random.Random(seed)

        def choose(legal: list[tuple[int, str]], dice: random.Random = dice) -> tuple[int, str]:
            return dice.choice([each for each in legal if each[1] != "draw"] or legal)

        first, *states = play_hand(new_match(name, rules, seats, seed), choose)
        states = states[-moves:]
        seen, last = len(states[0]["view"]["history"]), states[-1]["view"]
        steps = [text for _, text in last["history"][seen:]]
        steps += ["jump-in" for step in last.get("jump_ins", []) if step >= seen]
        if all(any(word in step for step in steps) for word in wanted):
            return [first, *states]
    raise AssertionError


def all_in_hand(seats: int, seed: int = 0) -> list[Json]:
    """Everybody calls, and then three go all-in before the flop."""
    match = new_match("holdem", {}, seats, seed)
    calls = iter(range(seats - 1))

    def choose(legal: list[tuple[int, str]]) -> tuple[int, str]:
        if next(calls, None) is not None:
            return legal[1]
        return legal[-1] if legal[0][0] < 3 else legal[0]

    return play_hand(match, choose)


class Stage:
    """A real table's page, whose socket then carries the states that `show` is given."""

    def __init__(self, page: Page, site: str, game: str, rules: Json, seats: int) -> None:
        self.page = page
        self.state: dict[str, Any] = {}
        self._heard: list[Json] = []
        guest = page.request.post(f"{site}/api/v1/guests", data={}).json()
        bots = [GAMES[game].usual_bot.label] * (seats - 1)
        room = page.request.post(
            f"{site}/api/v1/rooms",
            data={"game": game, "seats": seats, "rules": rules, "bots": bots},
            headers={"Authorization": f"Bearer {guest['token']}"},
        ).json()
        page.route_web_socket("**/ws/rooms/*", self._take_over)
        page.goto(f"{site}/t/{room['id']}")
        while not self.state:
            page.wait_for_timeout(50)
        self.state |= {"seat": 0, "held": False}
        self.state["seats"][0] |= {"name": "Ada", "kind": "guest", "seated": True, "present": True}

    def _take_over(self, socket: WebSocketRoute) -> None:
        self._socket = socket
        socket.on_message(self._hear)
        socket.connect_to_server().on_message(self._keep_first_state)

    def _hear(self, text: str | bytes) -> None:
        self._heard.append(json.loads(text))
        self._socket.send('{"type": "pong"}')

    def moves(self) -> list[str]:
        """Those that the page has sent."""
        return [message["move"] for message in self._heard if message["type"] == "move"]

    def _keep_first_state(self, text: str | bytes) -> None:
        if not self.state and (message := json.loads(text))["type"] == "state":
            self.state = message

    def show(self, changes: Json) -> None:
        self.state |= changes | {"seq": self.state["seq"] + 1}
        self._socket.send(json.dumps(self.state))
