"""The figures in docs/ratings.md. A rebuild replays the ledger through them, so none may drift."""

import math
import random
from itertools import pairwise, permutations, product
from statistics import fmean

import pytest

from ratings import guards
from ratings.chart import Chart, draw_chart
from ratings.guards import Moved, Opponent
from ratings.skill import CURRENT_MODEL, NEWCOMER, Skill, match_weight, rate


@pytest.mark.parametrize("weight", [1, 0.25])
def test_two_newcomers_move_as_the_formula_says(weight):
    variance = 40**2 + 1**2
    spread = math.sqrt(2 * variance + 174**2)
    change = weight * variance / spread / 2
    sigma = 40 + weight * (math.sqrt(variance * (1 - variance / spread**2 / 4)) - 40)
    loser, winner = rate([NEWCOMER] * 2, [2, 1], weight)
    assert winner == pytest.approx(Skill(1500 + change, sigma))
    assert loser == pytest.approx(Skill(1500 - change, sigma))


@pytest.mark.parametrize(("length", "weight"), [(0.01, 0.25), (0.25, 0.5), (1, 1), (9, 1)])
def test_a_match_weighs_the_root_of_its_length_within_bounds(length, weight):
    assert match_weight(length) == weight


def changes(places, skills=None, model=CURRENT_MODEL):
    skills = skills or [NEWCOMER] * len(places)
    rated = rate(skills, list(places), 1, model)
    return [new.mu - old.mu for old, new in zip(skills, rated, strict=True)]


def every_finish(players):
    """Each way to tie: every player after the first shares the place above, or does not."""
    for ties in product([False, True], repeat=players - 1):
        places = [1]
        for place, is_tied in enumerate(ties, 2):
            places.append(places[-1] if is_tied else place)
        yield places


@pytest.mark.parametrize("players", range(2, 11))
def test_among_equals_a_better_place_earns_more_whatever_the_ties(players):
    untied = changes(range(1, players + 1))
    for places in every_finish(players):
        earned = changes(places)
        for (place, change), (next_place, next_change) in pairwise(
            zip(places, earned, strict=True)
        ):
            if place == next_place:
                assert change == pytest.approx(next_change, abs=1e-9)
            else:
                assert change > next_change + 0.1
        # So nobody's change depends on a tie that they are not part of.
        shared = [fmean(untied[place - 1 :][: places.count(place)]) for place in places]
        assert earned == pytest.approx(shared, abs=1e-9)


@pytest.mark.parametrize(
    ("places", "earned"),
    [
        ([1, 1, 3, 4, 5], [5.52, 5.52, 1.77, -2.32, -10.50]),
        ([1, 2, 3, 4], [6.27, 3.48, -0.70, -9.06]),
        ([1, 1, 1, 4], [3.02, 3.02, 3.02, -9.06]),
    ],
)
def test_tied_players_share_what_their_places_earn(places, earned):
    assert changes(places) == pytest.approx(earned, abs=0.01)


def test_among_unequals_a_tie_is_the_mean_of_openskills_answers_for_every_order():
    rng = random.Random(2)
    for players in [2, 3, 4, 5] * 8:
        skills = [Skill(rng.gauss(1500, 80), rng.uniform(15, 40)) for _ in range(players)]
        places = [rng.randint(1, players) for _ in skills]
        pairs = [(a, b) for a, b in permutations(range(players), 2) if places[a] < places[b]]
        orders = [o for o in permutations(range(players)) if all(o[a] < o[b] for a, b in pairs)]
        answers = [rate(skills, [place + 1 for place in order], 1, model=1) for order in orders]
        for own, each in zip(rate(skills, places, 1), zip(*answers, strict=True), strict=True):
            variance = fmean(skill.sigma**2 for skill in each)
            assert own == pytest.approx((fmean(skill.mu for skill in each), math.sqrt(variance)))


def test_the_first_model_still_gives_what_it_gave():
    assert changes([1, 1, 3, 4, 5], model=1)[:3] == pytest.approx([2.45, 2.45, 3.82], abs=0.005)
    assert changes([1, 1, 1, 4], model=1)[3] == pytest.approx(-2.09, abs=0.005)


@pytest.mark.parametrize(
    ("own", "opponents", "share"),
    [(0, [0], 1), (0, [50], 1), (3, [1], 1 / 4), (99, [0], 1 / 121), (1, [0, 1], 5 / 8)],
)
def test_a_result_against_newer_accounts_is_discounted(own, opponents, share):
    kept = guards.kept(1, own, [Opponent(matches, Moved()) for matches in opponents])
    assert sum(kept) == pytest.approx(share)


@pytest.mark.parametrize(
    ("change", "moved_today", "share"),
    [
        (4, 0, 1),
        (4, 11, 1 / 4),
        (-4, 11, 1),
        (-4, -11, 1 / 4),
        (4, 13, 0),
        (0.5, 11.75, 1 / 2),
        (0, 12, 1),
    ],
)
def test_a_pair_can_move_twelve_points_a_day(change, moved_today, share):
    assert guards.capped(change, Moved(today=moved_today)) == change * share


@pytest.mark.parametrize(
    ("change", "moved", "kept"), [(4, 35, 1), (-4, 35, -4), (-4, -35, -1), (4, 200, 0)]
)
def test_a_pair_can_move_thirty_six_points_in_ninety_days(change, moved, kept):
    assert guards.capped(change, Moved(in_long_period=moved)) == kept


def test_a_cap_with_one_opponent_takes_nothing_from_the_result_against_another():
    assert guards.kept(8, 0, [Opponent(0, Moved()), Opponent(0, Moved(today=11))]) == [4, 1]


def test_the_cap_applies_to_what_the_discount_leaves():
    assert guards.kept(8, 1, [Opponent(0, Moved(today=11))]) == [1]


def test_a_chart_fills_its_box_between_round_ratings():
    assert draw_chart([1500, 1514, 1495]) == Chart("0.0,106.7 300.0,32.0 600.0,133.3", 1490, 1520)
    assert draw_chart([1500, 1510]) == Chart("0.0,106.7 600.0,53.3", 1490, 1520)
