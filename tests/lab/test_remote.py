"""The parts of `manage.py play` that need no site."""

import pytest

from engine.catalog import GAMES
from engine.chance import Mulberry32
from lab.remote.choosing import Chooser
from lab.remote.seat import Seat
from lab.remote.views import rebuild_view
from tests.engine.playing import random_playthrough


def without_history(seen):
    return {name: value for name, value in seen.items() if name not in ("history", "jump_ins")}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_view_rebuilt_from_a_state_is_the_real_one(game):
    compared = 0
    for seed in range(12):
        for match in random_playthrough(game, seed).positions(
            hands=1 + 3 * (game.name == "holdem")
        ):
            for seat in filter(match.legal, match.hand.actors()) if match.actions < 120 else []:
                state = {"seat": seat, "rules": match.rules, "legal": match.legal(seat)}
                real = match.hand.view(seat)
                rebuilt = rebuild_view(game, state | {"view": match.view(seat)})
                assert without_history(rebuilt.to_json()) == without_history(real.to_json())
                assert rebuilt.legal() == real.legal()
                moves = [game.usual_bot.choose(view, Mulberry32(1)) for view in (real, rebuilt)]
                assert moves[0] == moves[1]
                compared += 1
    assert compared > 200


def state(status, seq=0, reseeds=0, **own):
    chair = {"seed_hash": None, "seeded": False, "resigned": False, "covered": False, "out": False}
    return {
        **{"game": "eights", "status": status, "seq": seq, "reseeds": reseeds, "commitment": "c"},
        **{"seat": 0, "seats": [chair | own], "kicked": False, "open_ended": False},
        **{"legal": [], "view": {"number": 1}},
    }


def test_a_seed_that_may_have_been_shown_is_never_used_again():
    seat = Seat(Chooser("easy"))
    first = seat.answer(state("waiting"))["seed_hash"]
    assert seat.answer(state("waiting", seed_hash=first)) is None
    assert seat.answer(state("seeding", seed_hash=first))["type"] == "seed"
    assert seat.answer(state("waiting", reseeds=1))["seed_hash"] != first


def test_a_message_is_sent_again_only_after_it_was_lost():
    seat, between = Seat(Chooser("easy")), state("between")
    assert [seat.answer(between), seat.answer(between)] == [{"type": "next", "hand": 1}, None]
    seat.hear_refusal("stale", "Too late.")
    assert seat.answer(between) is None
    seat.hear_refusal("rate_limited", "Slow down.")
    assert seat.answer(between) == {"type": "next", "hand": 1}


def test_it_takes_its_seat_back_from_the_house_bot():
    assert Seat(Chooser("easy")).answer(state("playing", covered=True)) == {"type": "return"}
