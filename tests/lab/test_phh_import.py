"""Reading hand histories: real ones, untidy ones and wrong ones."""

import random
from decimal import Decimal
from pathlib import Path

import pytest

from engine.errors import GameError, MalformedError
from lab.phh.files import MAX_FILE_BYTES, read_hands
from lab.phh.playback import finishing_stacks

SHARED = Path(__file__).resolve().parents[3] / "shared" / "phh"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared/phh is not there")

TEXT = """variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
min_bet = 10
starting_stacks = [100, 200, 300]
actions = [
  'd dh p1 AcAd', 'd dh p2 KcKd', 'd dh p3 TcTd',
  'p3 cbr 300', 'p1 cc', 'p2 cc',
  'd db 2h7s9h', 'd db 3s', 'd db Jh',
]
players = ['Zoë', 'Bo # 2', 'Cy']
"""
STACKS = [300, 200, 100]
(HAND,) = read_hands(TEXT.encode())
DEAL, BETS, BOARD = HAND["actions"][:3], HAND["actions"][3:6], HAND["actions"][6:]
HIDDEN_DEAL = ["d dh p1 ????", "d dh p2 ????", "d dh p3 TcTd"]


def replay(*actions, **fields):
    return finishing_stacks(HAND | {"actions": [*actions] or HAND["actions"]} | fields)


@needs_shared
def test_every_shared_hand_reaches_its_finishing_stacks():
    replayed = 0
    for path in sorted(SHARED.glob("*.phh*")):
        for number, fields in enumerate(read_hands(path.read_bytes()), 1):
            expected = fields.pop("finishing_stacks", None)
            if path.name == "dwan-ivey-2009.phh":
                expected = [572100, 1997500, 1109500]
            for ours, theirs in zip(finishing_stacks(fields), expected, strict=True):
                # Pluribus splits an odd chip into halves.
                assert abs(ours - theirs) == theirs % 1, (path.name, number)
            replayed += 1
    assert replayed >= 459


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        *(TEXT.encode(f"utf-{bits}{order}") for bits in (16, 32) for order in ("", "-le", "-be")),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("'NT'", "' nt'").replace("p3 cbr 300", " P3  CBR\t300.00 # all-in").encode(),
        TEXT.replace("TcTd", "10C 10d").replace("'p1 cc'", "'', '# a pause', 'p1 cc'").encode(),
        TEXT.replace("[100, 200", "[100.0, 2e2").encode(),
        f"[7]\n{TEXT}time = 21:05:00\n".encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert [finishing_stacks(fields) for fields in read_hands(data)] == [STACKS]


@pytest.mark.parametrize(
    "data", [b"", b"# nothing", b"\x00\xff", b"a = " + b"[" * 9999, b"a = " + b"9" * 9999, None]
)
def test_what_is_not_a_file_of_hands_is_malformed(data):
    with pytest.raises(MalformedError):
        read_hands(TEXT.encode() + b" " * MAX_FILE_BYTES if data is None else data)


def test_cents_are_exact_and_an_odd_one_goes_left_of_the_button():
    stacks = replay(
        *DEAL,
        *["p3 cbr 0.35", "p1 f", "p2 cc", "d db AsKsQs", "d db Js", "d db Ts"],
        blinds_or_straddles=[Decimal("0.05"), Decimal("0.1"), 0],
        min_bet=Decimal("0.1"),
        starting_stacks=[Decimal("1.1"), 2, Decimal("0.35")],
    )
    assert stacks == [Decimal("1.05"), Decimal("2.03"), Decimal("0.37")]


def test_an_unknown_stack_stays_unknown():
    assert replay(starting_stacks=[100, 200, Decimal("inf")]) == [300, 200, None]


def test_unknown_cards_are_named_by_a_show_and_otherwise_lose():
    assert replay(*HIDDEN_DEAL, *BETS, "p1 sm AdAc", "p2 sm KcKd", *BOARD) == STACKS
    assert replay(*HIDDEN_DEAL, *BETS, *BOARD, "p3 sm -", "p2 sm ????") == [0, 0, 600]


def test_a_muck_gives_up_the_best_hand_but_not_a_pot_that_is_already_won():
    assert replay(*DEAL, *BETS, *BOARD, "p2 sm -", "p1 sm") == [0, 500, 100]
    assert replay(*DEAL, *BETS, *BOARD, "p1 sm -", "p2 sm", "p3 sm") == [300, 0, 300]


def test_a_big_blind_ante_is_dead_and_equal_antes_count_as_put_in():
    assert replay(antes=[0, 10, 0]) == [310, 180, 110]
    actions = [*DEAL, "p3 cbr 290", "p2 cc", *BOARD]
    short = {"antes": [10] * 3, "starting_stacks": [4, 200, 300]}
    assert replay(*actions, **short, ante_trimming_status=True) == [12, 392, 100]
    assert replay(*actions, **short, ante_trimming_status=False) == [24, 380, 100]


def test_a_straddle_sets_the_price_the_smallest_raise_and_the_order_but_a_post_does_not():
    assert replay("p1 f", "p2 f", blinds_or_straddles=[5, 10, 20]) == [95, 190, 315]
    with pytest.raises(GameError, match="smallest raise is to 40"):
        replay("p1 cbr 29", blinds_or_straddles=[5, 10, 20])
    assert replay("p3 cc", "p1 f", "p2 f", blinds_or_straddles=[5, 10, -10]) == [95, 190, 315]


def test_the_lone_check_that_other_programs_ask_for_is_let_through_once():
    actions, stacks = [*DEAL, "p3 cc", "p1 f", "p2 cc"], [100, 200, 8]
    assert replay(*actions, *BOARD, starting_stacks=stacks) == [95, 213, 0]
    with pytest.raises(GameError, match="Action 7"):
        replay(*actions, "p2 cc", *BOARD, starting_stacks=stacks)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([*DEAL, "p2 f"], "Action 4, 'p2 f': It is out of turn: p3 is to act."),
        ([*DEAL, "p3 cbr 15"], "Action 4, 'p3 cbr 15': The smallest raise is to 20."),
        ([*DEAL, "p3 cbr 301"], "only 300"),
        ([*DEAL, "p3 cbr 1,00"], "An amount looks like"),
        ([*DEAL, "p3 sd"], "Action 4, 'p3 sd': Unknown action."),
        ([*DEAL, "p4 f"], "only 3 players"),
        ([*DEAL, "p3 sm -"], "The showdown has not come"),
        ([*DEAL, BOARD[0]], "No board card is due"),
        ([*DEAL, "d dh p1 2c2d"], "dealt already"),
        (["d dh p1 AcAc"], "Ac has been dealt already"),
        (["d dh p1 AcXd"], "Unknown card 'Xd'"),
        (["d dh p1 AcAdAh"], "two cards"),
        ([*DEAL, *BETS, "d db Ac2c3c"], "Ac has been dealt already"),
        ([*DEAL, *BETS, "d db 2c3c4c5c"], "takes 3 cards"),
        ([*DEAL, *BETS, "p1 sm AhAs"], "was dealt AcAd"),
        ([*DEAL, *BETS], "stop before the hand is over: the board is to be dealt"),
        ([*DEAL, "p3 f", "p1 f", "p2 cc"], "the hand is over"),
        ([*HIDDEN_DEAL, *BETS, *BOARD], "needs the cards of p1, p2"),
    ],
)
def test_a_bad_action_is_named(actions, message):
    with pytest.raises(GameError) as raised:
        replay(*actions)
    assert message in str(raised.value)


def test_junk_in_any_field_is_reported_and_never_raised():
    rng = random.Random(3)
    numbers = [-1, 0, 10**30, *map(Decimal, ["nan", "inf", "-inf", "1e-9", "1e999999", "-0.0"])]
    junk = [*numbers, True, "", "x", "p1", "p2 sm", "d db ??", [], [[]], {}]
    faults = 0
    for _ in range(3000):
        fields = {name: v.copy() if isinstance(v, list) else v for name, v in HAND.items()}
        node, key = fields, rng.choice(list(fields))
        if isinstance(node[key], list) and rng.random() < 0.7:
            node, key = node[key], rng.randrange(len(node[key]))
        node[key] = rng.choice(junk)
        try:
            finishing_stacks(fields)
        except GameError:
            faults += 1
    assert faults > 2000
