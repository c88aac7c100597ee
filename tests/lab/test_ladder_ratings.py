"""The ladder's arithmetic, its bots, and the round robin that rates them."""

import json
import random
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from engine.catalog import GAMES
from lab.ladder import round_robin
from lab.ladder.rating import NEWCOMER, Estimate, opponent, rate
from lab.ladder.round_robin import Pairing, fitted_leads, fitted_scale, plain_result, win_chance
from lab.ladder.rungs import BOTS, ladder_of, match_rules, stored_results


def test_leaving_always_loses_and_is_never_better_than_playing_on():
    chance = random.Random(1)
    for _ in range(500):
        before = Estimate(chance.uniform(800, 2200), chance.uniform(20, 200))
        left, played = rate(before, None, 200), rate(before, chance.uniform(-3000, 4000), 200)
        assert left.rating < before.rating
        assert left.rating <= played.rating
        assert left.deviation == played.deviation


def test_a_rating_finds_a_steady_player_and_follows_them_when_they_improve():
    estimate = NEWCOMER
    for strength, matches in (1100, 15), (1100, 100), (1300, 100):
        for _ in range(matches):
            estimate = rate(estimate, strength, 200)
        assert estimate.rating == pytest.approx(strength, abs=20)


def test_opponents_are_the_nearest_rung_and_its_neighbours():
    ladder = ladder_of("eights")

    def met(rating):
        return [ladder.rungs.index(opponent(ladder, rating, played)) for played in range(4)]

    assert met(ladder.rungs[2].rating + 10) == [2, 3, 2, 1]
    assert (met(0), met(9000)) == ([0, 1, 0, 0], [5, 5, 5, 4])


def test_the_fit_recovers_known_strengths():
    truth = {"a": -90, "b": -40, "c": 0, "d": 25}
    pairings = [
        Pairing(high, low, 1 / (j - i), 100, lead, 1, win_chance(4 * lead))
        for (i, low), (j, high) in combinations(enumerate(truth), 2)
        for lead in [truth[high] - truth[low]]
    ]
    leads = fitted_leads(pairings, anchor="c")
    assert leads == pytest.approx(truth)
    assert fitted_scale(pairings, leads) == pytest.approx(4)


@pytest.mark.parametrize("name", BOTS)
def test_the_stored_ratings_follow_from_the_stored_round_robin(name):
    ladder = ladder_of(name)
    pairings = [Pairing(**row) for row in stored_results()[name]["pairings"]]
    leads = fitted_leads(pairings, BOTS[name][round_robin.ANCHOR_RUNG])
    scale = fitted_scale(pairings, leads)
    assert [rung.bot.label for rung in ladder.rungs] == BOTS[name]
    assert [rung.rating for rung in ladder.rungs] == [
        round(round_robin.ANCHOR_RATING + scale * leads[label]) for label in BOTS[name]
    ]
    assert all(each.margin > 2 * each.standard_error for each in pairings if each.weight == 1)
    assert not ladder.game.is_open_ended(match_rules(ladder.game))


@pytest.mark.parametrize("name", ["eights", "last-card"])
def test_each_quick_rung_beats_the_one_two_below_on_new_deals(name):
    game = GAMES[name]
    quick = [rung.bot for rung in ladder_of(name).rungs if not rung.bot.searches]
    for lower, higher in pairwise(quick[::2]):
        assert sum(plain_result(game, higher, lower, "test", n)[0] for n in range(30)) > 0


def test_every_rung_has_a_golden_record():
    folder = Path(__file__).parents[1] / "engine" / "golden"
    lines = [line for path in folder.glob("*.jsonl") for line in path.read_text().splitlines()]
    pinned = {(r["game"], seat.get("bot")) for r in map(json.loads, lines) for seat in r["seats"]}
    assert {(name, label) for name, labels in BOTS.items() for label in labels} <= pinned


def test_a_round_robin_plays_every_pair(monkeypatch):
    monkeypatch.setitem(BOTS, "eights", ["novice@1", "learner@1", "medium@1"])
    monkeypatch.setitem(round_robin.MATCHES, "eights", 24)
    monkeypatch.setattr(round_robin, "NOISE_MATCHES", 1)
    monkeypatch.setattr(round_robin, "PLAYOUTS", 1)
    monkeypatch.setattr(round_robin, "ANCHOR_RUNG", 2)
    found = round_robin.round_robin(GAMES["eights"])
    assert [each["matches"] for each in found["pairings"]] == [24, 6, 24]
    assert found["ratings"]["novice@1"] < found["ratings"]["medium@1"] == 1500
    assert found["noise"] > 0
