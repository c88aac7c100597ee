"""The bot `hard`, and the ranks that it plays by. benchmarks/card_blind.py searches for leaks."""

import random
from itertools import combinations

import pytest

from engine.chance import Mulberry32
from engine.holdem import moves
from engine.holdem.hand import start_hand
from engine.holdem.ranking import beaten_and_tied, drawing_outs, equity, starting_rank
from engine.holdem.stakes import blind_stakes
from engine.holdem.strength import card_set, strength
from engine.holdem.view import HoldemView
from tests.engine.holdem_tables import HOLDEM, cards, play, random_move, table

HARD = HOLDEM.bot("hard@1")


def choices(hand, tries=300):
    """(rank, move) for the seat on turn, with many different cards in place of its own."""
    rng, seat = random.Random(1), hand.turn
    unseen = [card for card in range(52) if card not in hand.board]
    for _ in range(tries):
        hole = rng.sample(unseen, 2)
        view = HoldemView(seat, seat, hole, hand.board, hand.betting, [])
        rank = beaten_and_tied(hole, hand.board)[0] if hand.board else starting_rank(hole)
        yield rank, HARD.choose(view, Mulberry32(rng.getrandbits(32)))


def test_hard_is_the_default_opponent_and_never_covers_a_seat():
    assert (HOLDEM.usual_bot, HOLDEM.house_bot.label) == (HARD, "check-fold@1")
    assert not HARD.searches


@pytest.mark.parametrize("seed", range(24))
def test_the_rank_agrees_with_a_count_of_every_hand(seed):
    rng = random.Random(seed)
    # Half of the deals have only two suits, so that flushes are common.
    dealt = rng.sample([c for c in range(52) if seed % 2 or c % 4 < 2], 5 + seed % 3)
    hole, board = dealt[:2], dealt[2:]
    others = combinations([card for card in range(52) if card not in dealt], 2)
    worths = [strength(card_set([*other, *board])) for other in others]
    own = strength(card_set(dealt))
    better, equal = sum(worth > own for worth in worths), worths.count(own)
    expected = -(-1000 * better // len(worths)), 1000 * equal // len(worths)
    assert beaten_and_tied(hole, board) == expected


@pytest.mark.parametrize(
    ("hole", "board", "outs"),
    [
        ("Ah 4h", "Kh 9h 2c", 9),
        ("8c 7d", "9h 6s Kc", 8),
        ("8h 7h", "9h 6h Kc", 15),
        ("8c 7d", "Jh Ts 2c", 4),
        ("2c 2d", "9h 8s 7c 6d", 0),
        ("Ah 4h", "Kh 9h 2c 3d Js", 0),
    ],
)
def test_outs(hole, board, outs):
    assert drawing_outs(cards(hole), cards(board)) == outs


def test_equity_falls_as_the_hand_gets_worse_or_the_range_stronger():
    by_rank = [equity(rank, 300) for rank in range(0, 1000, 50)]
    assert by_rank == sorted(by_rank, reverse=True)
    assert equity(100, 1000) > equity(100, 300) > equity(100, 50)


def test_every_move_is_legal_with_any_seats_stacks_and_antes():
    for seed in range(250):
        rng = random.Random(seed)
        most = rng.choice([15, 300, 10**9])
        stacks = [rng.randint(1, rng.choice([15, most])) for _ in range(rng.randint(2, 9))]
        stakes = blind_stakes(stacks, 0, rng.choice([2, 10]), rng.choice([0, 1, 25]))
        hand = start_hand(stakes, rng.sample(range(52), 52))
        while not hand.is_over():
            move = HARD.choose(hand.view(hand.turn), Mulberry32(seed))
            assert hand.objection(hand.turn, move) is None
            assert move != moves.FOLD or hand.betting.to_call(hand.turn)
            hand.apply(hand.turn, rng.choice([move, random_move(hand, rng)]))


@pytest.mark.parametrize("streets", [0, 1, 2])
@pytest.mark.parametrize("bet", [100, 200, 500, 2000, 9900])
def test_no_size_of_bet_folds_out_enough_to_make_a_blind_bluff_pay(streets, bet):
    hand = play(table([10_000] * 2), "call,check" + ",check,check" * streets + f",raise {bet}")
    made = [move for _, move in choices(hand)]
    folds = made.count(moves.FOLD) / len(made)
    # Checking down wins half the pot of 200. A random hand that is called wins under a third.
    assert folds * 200 + (1 - folds) * (0.3 * (200 + 2 * bet) - bet) < 125


@pytest.mark.parametrize("streets", [0, 1, 2])
def test_checks_hide_strong_hands_and_bets_include_bluffs_of_the_same_size(streets):
    made = list(choices(play(table([10_000] * 2), "call,check" + ",check,check" * streets)))
    strong = {move for rank, move in made if rank < 100}
    weak = {move for rank, move in made if rank > 750}
    assert strong == weak
    assert len(strong) == 2


def test_it_calls_a_shove_more_widely_the_shorter_the_stacks():
    def calls(chips):
        hand = play(table([chips] * 2), f"raise {chips}")
        return sum(move == moves.CALL for _, move in choices(hand)) / 300

    assert 0.05 < calls(7500) < calls(2000) < calls(500) < 0.8
