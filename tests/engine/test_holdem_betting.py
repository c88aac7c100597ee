"""The points of one hand that engines get wrong, and what must hold in every hand."""

import pytest

from engine.errors import IllegalError, MalformedError
from engine.game import NOBODY
from engine.holdem import moves, steps
from engine.holdem.hand import start_hand
from engine.holdem.stakes import blind_stakes
from tests.engine.holdem_tables import (
    cards,
    legal,
    objection,
    play,
    random_hand,
    random_move,
    table,
)


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    hand = table([1000, 1000])
    assert (hand.betting.bets, hand.turn) == ([100, 50], 1)
    assert legal(play(hand, "call")) == ["fold", "check", "raise 200", "raise 1000"]
    assert (play(hand, "check").turn, len(hand.board)) == (0, 3)


def test_the_smallest_raise_adds_the_largest_full_raise_of_the_street():
    hand = play(table([5000, 5000, 5000, 450]), "raise 400, raise 450")
    assert legal(hand)[2] == "raise 750"
    assert objection(hand, "raise 749") == "The smallest raise is to 750."
    assert objection(hand, "raise 5001") == "You have only 5000 to bet on this street."
    assert legal(play(hand, "call, call, call"))[2] == "raise 100"


def test_a_check_needs_nothing_owed_and_a_call_needs_something():
    hand = table([1000, 1000])
    assert objection(hand, "check") == "You cannot check: it is 50 to call."
    assert objection(play(hand, "call"), "call") == "There is nothing to call."


def test_a_short_all_in_does_not_reopen_the_betting():
    hand = play(table([350, 1000, 1000]), "raise 300, raise 350")
    assert "raise 550" in legal(hand)
    assert legal(play(hand, "call")) == ["fold", "call"]
    assert "does not reopen" in objection(hand, "raise 1000")
    assert objection(hand, "raise 351") == objection(hand, "raise 1000")


def test_short_all_ins_reopen_it_only_for_a_seat_that_faces_a_full_raise_in_all():
    hand = play(table([500, 2000, 2000, 400, 2000]), "raise 300, raise 400, call, raise 500, call")
    assert (hand.turn, legal(hand)[2]) == (2, "raise 700")
    assert (play(hand, "call").turn, legal(hand)) == (4, ["fold", "call"])


def test_a_short_all_in_as_the_first_bet_does_not_reopen_it_either():
    hand = play(table([1000, 130, 1000]), "call, call, check, check, raise 30")
    assert legal(hand)[2] == "raise 130"
    assert legal(play(hand, "call")) == ["fold", "call"]


def test_a_short_big_blind_lowers_neither_the_price_nor_the_smallest_raise():
    hand = table([1000, 60, 1000])
    assert hand.betting.to_call(2) == 100
    assert objection(hand, "raise 160") == "The smallest raise is to 200."


def test_there_is_no_raise_that_nobody_could_call():
    assert legal(play(table([1000, 300]), "raise 300")) == ["fold", "call"]


def test_a_lone_seat_with_nothing_to_call_is_not_asked():
    hand = play(table([1000, 1000, 80], ["8c 4d", "Kc Kd", "Ac Ad"]), "call, fold")
    assert (hand.is_over(), hand.stacks()) == (True, [950, 920, 210])


@pytest.mark.parametrize(("big_blind_has", "is_over"), [(30, True), (50, True), (51, False)])
def test_the_blinds_alone_can_end_a_hand(big_blind_has, is_over):
    assert table([big_blind_has, 1000]).is_over() == is_over


def test_odd_chips_go_one_each_from_the_left_of_the_button():
    hand = play(table([1000] * 4, board="As Ks Qs Js Ts"), "call, call, fold" + ", check" * 10)
    assert hand.stacks() == [950, 1017, 1017, 1016]


def test_a_three_way_all_in_with_a_side_pot():
    hand = play(table([200, 500, 900], ["Ac Ad", "Kc Kd", "Qc Qd"]), "raise 900, call, call")
    result = hand.result()
    assert result["pots"] == [
        {"amount": 600, "contenders": [0, 1, 2], "winners": [0], "shares": [600]},
        {"amount": 600, "contenders": [1, 2], "winners": [1], "shares": [600]},
    ]
    best = ["Ac", "Ad", "Jd", "9h", "7s"]
    assert result["shown"][0] == {"cards": ["Ac", "Ad"], "name": "Pair of aces", "best": best}
    assert result["gains"] == [400, 100, -500]
    assert hand.view(NOBODY).to_json()["history"] == [
        [0, "small blind 50"],
        [1, "big blind 100"],
        [2, "raise 900 all-in"],
        [0, "call 150 all-in"],
        [1, "call 400 all-in"],
        [2, "return 400"],
        [None, "flop 2h 7s 9h"],
        [None, "turn 3s"],
        [None, "river Jd"],
    ]


def test_the_view_has_all_that_a_table_draws():
    hand = table([3000, 3000, 200, 3000, 3000], ["Ac Ad", "Kc Kd"])
    play(hand, "raise 200, raise 400, fold, call, call, raise 100")
    assert hand.view(1).to_json() | {"history": None} == {
        "hand": ["Kc", "Kd"],
        "turn": 1,
        "street": "flop",
        "board": ["2h", "7s", "9h"],
        "button": 4,
        "blinds": {
            "small": 50,
            "big": 100,
            "ante": 0,
            "small_seat": 0,
            "big_seat": 1,
            "rise_in": None,
        },
        "stacks": [2500, 2600, 0, 2600, 3000],
        "bets": [100, 0, 0, 0, 0],
        "states": ["in", "in", "all-in", "in", "folded"],
        "pots": [
            {"amount": 800, "contenders": [0, 1, 2, 3]},
            {"amount": 600, "contenders": [0, 1, 3]},
        ],
        "pot_total": 1500,
        "to_call": 100,
        "raise_to": {"min": 200, "half_pot": 900, "pot": 1700, "max": 2600, "is_bet": False},
        "history": None,
    }


def test_a_hand_that_all_but_one_fold_shows_no_cards_and_pays_in_the_view():
    hand = play(table([1000, 1000, 0, 1000]), "fold")
    for viewer in 3, NOBODY:
        view = hand.view(viewer).to_json()
        assert (view["to_call"], view["raise_to"]) == (0, None)
    assert hand.view(1).to_json()["raise_to"] is None
    view, result = play(hand, "fold").view(0).to_json(), hand.result()
    assert (view["turn"], view["to_call"], view["stacks"]) == (None, 0, [950, 1050, 0, 1000])
    assert view["states"] == ["folded", "in", "busted", "folded"]
    assert view["history"][2:] == [[3, "fold"], [0, "fold"], [1, "return 50"]]
    assert (result["showdown"], result["shown"], result["busted"]) == (False, [None] * 4, [])


def test_two_hands_make_a_showdown_and_the_first_bet_of_a_street_is_a_bet():
    hand = play(table([1000, 1000]), "call, check")
    assert hand.view(0).to_json()["raise_to"]["is_bet"]
    play(hand, "check, raise 900, call")
    assert hand.view(0).to_json()["history"][5:7] == [[0, "check"], [1, "bet 900 all-in"]]
    assert hand.result()["showdown"]
    assert not hand.was_recycled()
    assert not hand.was_blocked()


def test_a_hand_without_a_pack_waits_for_its_cards():
    hand = play(start_hand(blind_stakes([100, 100], 1, 10)), "raise 100, call")
    for street in ["2h 7s 9h", "3s", "Jd"]:
        assert (hand.is_over(), hand.actors(), hand.cards_due()) == (False, [], len(cards(street)))
        hand.deal_board(cards(street))
    hand.reveal(0, cards("Ac Ad"))
    with pytest.raises(IllegalError):
        hand.settle()
    hand.reveal(1, cards("Jc Jh"))
    hand.settle()
    assert (hand.is_over(), hand.stacks()) == (True, [0, 200])


@pytest.mark.parametrize(
    "text", ["", "raise", "raise -5", "raise 1.5", "raise ²", "call 20", "bet"]
)
def test_what_is_not_a_move_is_malformed(text):
    with pytest.raises(MalformedError):
        moves.parse(text)


def test_a_raise_to_nothing_is_a_move_like_any_other():
    assert moves.spell(moves.parse("raise 000")) == "raise 0"


def test_a_stack_that_only_meets_the_price_cannot_raise():
    assert legal(play(table([300, 1000, 1000]), "raise 300")) == ["fold", "call"]


def test_a_seat_that_its_ante_puts_all_in_posts_no_blind():
    stakes = blind_stakes([5, 100, 100], 2, 20)
    stakes.antes = [5] * 3
    posted = [[0, "ante 5 all-in"], [1, "ante 5"], [2, "ante 5"], [1, "big blind 20"]]
    assert start_hand(stakes).view(NOBODY).to_json()["history"] == posted


def test_a_raise_of_any_length_is_only_illegal():
    with pytest.raises(IllegalError):
        moves.parse("raise " + "9" * 5000)


def test_every_hand_ends_with_its_chips_conserved_and_no_seat_overpaid():
    side_pots = 0
    for seed in range(1500):
        hand, rng = random_hand(seed)
        betting, started = hand.betting, hand.betting.stakes.stacks
        while not hand.is_over():
            assert hand.actions < 200
            assert min(betting.stacks) >= 0
            assert sum(betting.stacks) + betting.total() == sum(started)
            hand.apply(hand.turn, random_move(hand, rng))
        assert sum(hand.stacks()) == sum(started)
        put_in = [chips - left for chips, left in zip(started, betting.stacks, strict=True)]
        for seat, won in enumerate(hand.winnings):
            assert won <= sum(min(theirs, put_in[seat]) for theirs in put_in)
            assert won == 0 or seat in betting.live
        assert (len(hand.board) == 5) or len(betting.live) == 1
        assert len(hand.board) == steps.BOARD_SIZES[betting.street]
        side_pots += len(hand.awards) > 1
    assert side_pots > 500


def test_the_history_only_grows_and_every_offered_raise_is_legal():
    for seed in range(200):
        hand, rng = random_hand(seed)
        while not hand.is_over():
            view = hand.view(hand.turn).to_json()
            if view["raise_to"]:
                sizes = [view["raise_to"][size] for size in ("min", "half_pot", "pot", "max")]
                assert sizes == sorted(sizes)
                assert not any(objection(hand, f"raise {size}") for size in sizes)
            hand.apply(hand.turn, random_move(hand, rng))
            assert hand.view(NOBODY).to_json()["history"][: len(view["history"])] == view["history"]
