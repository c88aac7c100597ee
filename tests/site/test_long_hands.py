"""Minimum raises cannot make a live hand, and so its states, grow without end."""

import json

import pytest

from engine.catalog import GAMES
from engine.errors import IllegalError
from engine.long_hands import LONG_HAND
from games import store
from table import playing
from table.messages import viewer_state
from tests.support.tables import Scene, result


def raise_the_minimum(scene, most):
    """As a program would that takes the first raise in `legal`. Gives its largest state."""
    sizes = []

    def command(draft):
        table = draft.table
        while table.status == "playing" and table.seq < most:
            player = table.chairs[table.awaited()[0]].player
            state = viewer_state(table, player)
            sizes.append(len(json.dumps(state)))
            move = next((move for move in state["legal"] if move.startswith("raise")), "call")
            playing.move(draft, player, table.seq, move)

    store.act(scene.id, command, scene.now)
    return max(sizes)


def test_past_the_limit_the_only_raise_is_all_in_and_the_match_is_still_valid():
    scene = Scene(game="holdem", rules={"stack": 10**9, "blind": 2}).deal()
    assert raise_the_minimum(scene, LONG_HAND) < 16_000
    (seat,) = scene.table.awaited()
    state = viewer_state(scene.table, scene.players[seat])
    assert state["legal"] == ["fold", "call", "raise 1000000000"]
    assert {state["view"]["raise_to"][size] for size in ("min", "half_pot", "pot")} == {10**9}
    with pytest.raises(IllegalError, match="After 600 moves in one hand"):
        scene.do(playing.move, seat, seq=LONG_HAND, text="raise 5000")
    raise_the_minimum(scene, 2 * LONG_HAND)
    assert (scene.table.seq, result(scene)["ending"]) == (LONG_HAND + 2, "target")


def test_no_stakes_on_the_room_form_reach_the_limit():
    offered = {
        option.name: [value for value, _ in option.choices] for option in GAMES["holdem"].options
    }
    rules = {"stack": max(offered["stack"]), "blind": min(offered["blind"])}
    scene = Scene(game="holdem", rules=rules).deal()
    raise_the_minimum(scene, LONG_HAND)
    assert 400 < scene.table.seq < LONG_HAND
