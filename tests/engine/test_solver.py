"""The heads-up bot `solver`."""

import random

import pytest

from engine.chance import Mulberry32
from engine.holdem import moves
from engine.holdem.hand import start_hand
from engine.holdem.solver.buckets import BUCKETS, Board
from engine.holdem.solver.tables import DEPTHS
from engine.holdem.solver.translation import nearest_depth
from engine.holdem.stakes import blind_stakes
from engine.holdem.strength import card_set
from tests.engine.holdem_tables import HOLDEM, cards, play, random_move, table
from tests.engine.playing import Playthrough
from tests.engine.redealing import with_hidden_cards_redealt

SOLVER = HOLDEM.bot("solver@1")


def chances(line, hole, stack=7500):
    """The probability of each kind of move, after this betting, on a flop of Kh 7s 2d."""
    hand = table([stack, stack], board="Kh 7s 2d 3s Jd")
    if line:
        play(hand, line)
    hand.reveal(hand.turn, cards(hole))
    weights = SOLVER.weights(hand.view(hand.turn))
    found = dict.fromkeys(["fold", "check", "call", "raise"], 0)
    for move, weight in weights.items():
        found[moves.spell(move).split()[0]] += weight / sum(weights.values())
    return found


def test_the_starting_hands_fill_the_chart():
    holes = [card_set([first, second]) for first in range(52) for second in range(first)]
    buckets = list(map(Board([]).bucket, holes))
    sizes = sorted(buckets.count(bucket) for bucket in range(BUCKETS[0]))
    assert sizes == [4] * 78 + [6] * 13 + [12] * 78


def test_a_bucket_is_in_range_and_does_not_depend_on_the_names_of_the_suits():
    rng = random.Random(0)
    for street in [1, 2, 3] * 10:
        dealt = rng.sample(range(52), street + 4)
        found = {
            Board(each[2:]).bucket(card_set(each[:2])) for each in (dealt, [c ^ 3 for c in dealt])
        }
        assert len(found) == 1
        assert 0 <= found.pop() < BUCKETS[street]


def test_each_depth_has_its_own_table_and_the_ends_cover_the_rest():
    assert [nearest_depth(10 * depth) for depth in DEPTHS] == DEPTHS
    assert (nearest_depth(0), nearest_depth(10**10)) == (DEPTHS[0], DEPTHS[-1])


def test_every_move_is_legal_whatever_the_stakes_and_the_sizes_of_the_bets():
    rng, asked, off_the_tree = random.Random(0), 0, 0
    for _ in range(400):
        stacks = [rng.randint(1, rng.choice([40, 400, 2000, 10**9])) for _ in range(2)]
        stacks.insert(rng.randrange(3), 0)
        stakes = blind_stakes(stacks, rng.randrange(3), 10, rng.choice([0, 0, 3, 50]))
        hand = start_hand(stakes, rng.sample(range(52), 52))
        while not hand.is_over():
            seat = hand.turn
            move = SOLVER.choose(hand.view(seat), Mulberry32(asked))
            weights = SOLVER.weights(hand.view(seat))
            assert [each for each in [move, *weights] if hand.objection(seat, each)] == []
            assert not weights or move in weights
            assert moves.FOLD not in weights or hand.betting.to_call(seat)
            asked, off_the_tree = asked + 1, off_the_tree + (not weights)
            hand.apply(seat, move if seat == stakes.button else random_move(hand, rng))
    assert asked > 700
    assert off_the_tree < asked / 20


def test_it_sees_no_hidden_card():
    rng = random.Random(0)
    for match in Playthrough(HOLDEM, HOLDEM.rules({}), [SOLVER] * 2, seed=1).positions(hands=12):
        if not match.hand.is_over():
            twin = with_hidden_cards_redealt(match, match.hand.turn, rng)
            assert twin.due([SOLVER] * 2) == match.due([SOLVER] * 2)


@pytest.mark.parametrize("stack", [300, 950, 2600, 7500, 100_000])
def test_it_calls_an_all_in_with_aces_and_not_with_rubbish(stack):
    assert chances(f"raise {stack}", "Ac As", stack)["call"] == 1
    assert stack < 500 or chances(f"raise {stack}", "8c 3d", stack)["fold"] > 0.95


def test_the_larger_the_bet_the_more_it_folds():
    hands = ["Ac 9d", "Qc Td", "9c 4d", "7c 8c", "4c 4d", "Jc 9c"]
    line = "raise 300, raise 900, call, raise"
    folds = [
        sum(chances(f"{line} {bet}", hole)["fold"] for hole in hands) / len(hands)
        for bet in (100, 400, 900, 1800, 6600)
    ]
    assert folds == sorted(folds)
    assert folds[0] < 0.15 < 0.6 < folds[-1]


def test_it_keeps_a_strong_hand_through_a_war_of_minimum_raises():
    hand = table([7500, 7500], holes=["Ac As", "Ad Ah"])
    while not hand.is_over():
        assert SOLVER.choose(hand.view(hand.turn), Mulberry32(hand.actions)) != moves.FOLD
        hand.apply(hand.turn, hand.legal(hand.turn)[:3][-1])
    assert hand.actions > 70


def test_at_a_larger_table_it_plays_as_hard():
    records = [
        Playthrough(HOLDEM, HOLDEM.rules({"freeze-out": False}), [bot] * 3, seed=1).record(hands=5)
        for bot in (SOLVER, HOLDEM.bot("hard@1"))
    ]
    assert records[0]["actions"] == records[1]["actions"]
