"""From hand to hand: the deal, the button, the blinds, the places, and hands with no move."""

from itertools import count, pairwise, product

import pytest

from engine.errors import MalformedError
from engine.holdem.stakes import blind_stakes, next_button, seats_after
from engine.pack import STANDARD_PACK
from engine.record import read_record
from engine.replay import Replay, replay_record
from tests.engine.holdem_tables import HOLDEM
from tests.engine.playing import Playthrough

EASY = HOLDEM.bot("easy")


def freeze_out(seed, bots=(EASY,) * 2, **rules):
    return Playthrough(HOLDEM, HOLDEM.rules({"stack": 100, "level": 1} | rules), list(bots), seed)


def scored_hands(play):
    return [match.copy() for match in play.positions(hands=None) if match.hand.is_over()]


def test_cards_come_off_the_top_to_the_seats_with_chips_and_none_is_burnt():
    dealt_short = 0
    for match in scored_hands(freeze_out(3, [EASY] * 5, level=3)):
        pack = STANDARD_PACK.cards.copy()
        match.deal.shuffler(match.number).shuffle(pack)
        stakes = match.hand.betting.stakes
        round_the_table = [(stakes.button + step) % 5 for step in range(1, 6)]
        holes = [[] for _ in range(5)]
        for seat in [seat for seat in round_the_table if stakes.stacks[seat]] * 2:
            holes[seat].append(pack.pop())
        assert match.hand.holes == holes
        assert match.hand.board == pack[::-1][: len(match.hand.board)]
        dealt_short += [] in holes
    assert dealt_short


@pytest.mark.parametrize(
    ("stacks", "button"),
    [([9, 9, 9, 9], 0), ([0, 9, 9, 9], 1), ([9, 9, 0, 0], 1), ([0, 9, 0, 9], 1), ([9, 0, 9, 0], 0)],
)
def test_the_button_moves_left_unless_that_repeats_a_big_blind_heads_up(stacks, button):
    assert next_button(blind_stakes([9] * 4, 3, 2), stacks) == button


def test_the_big_blind_moves_on_whoever_comes_or_goes():
    tables = [list(stacks) for stacks in product([0, 9], repeat=6) if sum(stacks) >= 18]
    for before, after in product([each for each in tables if each[0]], tables):
        last = blind_stakes(before, 0, 2)
        following = blind_stakes(after, next_button(last, after), 2)
        assert following.big_blind_seat != last.big_blind_seat
        nobody_came = all(was or not now for was, now in zip(before, after, strict=True))
        if nobody_came and len(following.order) > 2:
            assert following.button == seats_after(0, after)[0]


def test_newcomers_among_the_blinds_do_not_send_the_big_blind_back():
    last, stacks = blind_stakes([9, 0, 0, 9, 9, 9], 0, 2), [9] * 6
    assert last.big_blind_seat == 4
    assert blind_stakes(stacks, next_button(last, stacks), 2).big_blind_seat == 5


def test_the_blinds_double_and_the_view_counts_down_to_it():
    folders = freeze_out(1, [HOLDEM.house_bot] * 3, stack=1500, level=2)
    views = [match.view(0) for match in folders.positions(hands=5) if match.hand.actions == 0]
    assert [(v["button"], v["blinds"]["big"], v["blinds"]["rise_in"]) for v in views] == [
        (2, 20, 2),
        (0, 20, 1),
        (1, 40, 2),
        (2, 40, 1),
        (0, 80, 2),
    ]


def test_the_blinds_stop_rising_once_the_small_one_covers_every_chip():
    rules, shuffler = HOLDEM.rules({"level": 1}), freeze_out(1).deal.shuffler(1)
    hands = [HOLDEM.deal(rules, number, [50, 30], shuffler) for number in (3, 4, 999)]
    blinds = [(hand.betting.stakes.min_bet, hand.betting.stakes.rises_in) for hand in hands]
    assert blinds == [(80, 1), (160, None), (160, None)]


def test_busted_seats_place_by_the_hand_they_fell_in_and_then_by_their_stack():
    fell_together = shared_places = 0
    for seed in range(60):
        play = freeze_out(seed, [None] * 6, level=3)
        exits = dict.fromkeys(range(6), (1_000_000, 0))
        for match in scored_hands(play):
            busted = match.hand.result()["busted"]
            exits |= {s: (match.number, match.hand.betting.stakes.stacks[s]) for s in busted}
            assert match.seats_in() == [seat for seat in range(6) if match.scores[seat]]
            assert sum(match.scores) == 600
            fell_together += len({exits[seat] for seat in busted}) > 1
        places = [1 + sum(other > exits[seat] for other in exits.values()) for seat in range(6)]
        assert replay_record(play.record()).replay.places() == places
        shared_places += len(set(places)) < 6
    assert min(fell_together, shared_places) > 3


def test_a_run_starts_every_hand_afresh_and_scores_net_chips():
    play = freeze_out(2, [None] * 3, **{"freeze-out": False})
    for match in play.positions(hands=30):
        stakes = match.hand.betting.stakes
        assert (stakes.stacks, stakes.min_bet, stakes.rises_in) == ([100] * 3, 20, None)
        assert (sum(match.scores), match.seats_in(), match.over) == (0, [0, 1, 2], False)
    assert match.merits() == match.scores
    assert min(match.scores) < 0


def test_whole_matches_replay_through_hands_that_have_no_move():
    ended_unplayed = resumed = 0
    for seed in range(100):
        play = freeze_out(seed, stack=30, level=5)
        hands = scored_hands(play)
        for record in (play.record(), play.record() | {"scores": None}):
            report = replay_record(record).to_json()
            assert (report["valid"], report["over"]) == (True, True)
            assert (report["hand"], report["scores"]) == (len(hands), play.match.scores)
        replay = Replay(read_record(record))
        shown = [match.number for match in replay.positions() if match.hand.is_over()]
        assert shown == [match.number for match in hands]
        unplayed = [match.hand.actions == 0 for match in hands]
        ended_unplayed += unplayed[-1]
        resumed += (True, False) in pairwise(unplayed)
    assert min(ended_unplayed, resumed) > 0


def test_claimed_scores_say_that_a_table_stopped_before_a_hand_with_no_move():
    seed = next(seed for seed in count() if scored_hands(freeze_out(seed))[-1].hand.actions == 0)
    record = freeze_out(seed).record(hands=None)
    before = scored_hands(freeze_out(seed))[-2]
    report = replay_record(record | {"scores": before.scores}).to_json()
    assert (report["valid"], report["over"], report["hand"]) == (True, False, before.number)
    for hands in before.number, before.number + 1:
        counted = replay_record(record | {"hands": hands, "scores": None})
        assert counted.to_json()["hand"] == hands
    assert replay_record(record | {"scores": [1, 1]}).fault()["code"] == "score"
    one_more = replay_record(record | {"actions": [*record["actions"], [0, "fold"]]})
    assert one_more.fault()["code"] == "illegal"


def test_bots_asked_hand_by_hand_play_the_same_match():
    for seed in range(40):
        whole = freeze_out(seed, stack=30, level=5).record(hands=None)
        actions = []
        for _ in range(50):
            replay = replay_record(whole | {"actions": actions, "scores": None}).replay
            actions = actions + replay.play_bots()
            if replay.match.over:
                break
        assert (actions, replay.match.scores) == (whole["actions"], whole["scores"])


def test_a_match_can_be_over_with_no_move_at_all():
    record = freeze_out(1, stack=10).record(hands=None)
    assert (record["actions"], sorted(record["scores"])) == ([], [0, 20])
    report = replay_record(record).to_json()
    assert (report["over"], report["hand"]) == (True, 1)


def test_the_house_bot_checks_or_folds_and_is_not_on_offer():
    assert list(HOLDEM.bots) == ["easy", "medium", "hard", "expert", "solver"]
    house = HOLDEM.bot(HOLDEM.house_bot.label)
    actions = freeze_out(1, [house, EASY], stack=1500, level=10).record(hands=20)["actions"]
    assert {move for seat, move in actions if seat == 0} == {"check", "fold"}


@pytest.mark.parametrize(
    "rules",
    [
        {"blind": 15},
        {"blind": 0},
        {"stack": 0},
        {"stack": 10**9 + 1},
        {"stack": 1500.5},
        {"level": True},
        {"freeze-out": False, "stack": 10},
    ],
)
def test_rules_that_make_no_sense_are_refused(rules):
    with pytest.raises(MalformedError):
        HOLDEM.rules(rules)


def test_rules_take_values_that_the_start_screen_does_not_offer():
    rules = HOLDEM.rules({"stack": 10**9, "blind": 2, "level": 7})
    assert HOLDEM.ruleset(rules) == "blind=2+level=7+stack=1000000000"
    assert HOLDEM.options[1].describe(777) == "777 chips each"
    assert HOLDEM.ruleset(HOLDEM.run_rules(HOLDEM.rules({"level": 3}))) == "freeze-out=false"


def test_lengths():
    longer = [HOLDEM.length(HOLDEM.rules(rules)) for rules in ({"level": 20}, {"stack": 5000})]
    assert HOLDEM.length(HOLDEM.one_hand_rules()) < HOLDEM.length(HOLDEM.rules({})) == 1
    assert min(longer) > 1
