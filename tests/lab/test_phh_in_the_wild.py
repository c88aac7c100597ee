"""Hand histories that other programs write, and that our own table would not."""

import io
import random
import tracemalloc
from decimal import Decimal
from pathlib import Path

import pytest
from pokerkit import Automation, HandHistory, Mode, NoLimitTexasHoldem

from engine.errors import GameError, MalformedError
from engine.record import decode
from lab.phh.export import export_record
from lab.phh.files import as_text, read_hands, split_hands
from lab.phh.playback import replay_hand
from lab.phh.viewing import frames
from tests.lab.test_phh_import import BETS, BOARD, DEAL, HAND, HIDDEN_DEAL, STACKS, TEXT
from tests.support.long_records import holdem_record

HISTORIES = Path(__file__).parent / "histories"
UNKNOWN = [None] * 3


def history(name):
    return read_hands((HISTORIES / f"{name}.phh").read_bytes())[0]


def replay(*actions, **fields):
    return replay_hand(HAND | {"actions": [*actions] or HAND["actions"]} | fields)


def money(text):
    return [Decimal(amount) for amount in text.split()]


@pytest.mark.parametrize(
    ("name", "stacks", "net", "note"),
    [
        ("unknown-stacks", UNKNOWN, [-1, -6, 7], None),
        ("partial", UNKNOWN, money("-1 -79.5 -79.5"), "p2 is to act"),
        ("stacks-disagree", [298, 406, 496, 600], [-2, 6, -4, 0], "(298, 408, 494, 600) differ"),
        ("float-noise", money("19.9 19.8 20.3"), money("-0.1 -0.2 0.3"), None),
        ("house-rule", [99, 98, 96, 107], [-1, -2, -4, 7], "The smallest raise is to 8"),
        ("unplayed-street", [480, 540, 480], [-20, 40, -20], "p3 checks before the flop"),
    ],
)
def test_a_history_from_elsewhere(name, stacks, net, note):
    outcome = replay_hand(history(name))
    assert (outcome.stacks, outcome.net, outcome.unfinished) == (stacks, net, name == "partial")
    assert note in outcome.notes[-1] if note else outcome.notes == []
    assert "99999" not in str(frames(history(name), seat=2))


def test_a_short_first_bet_may_be_raised_but_a_short_raise_may_not():
    flop = [*DEAL, "p3 cc", "p1 cc", "p2 cc", BOARD[0]]
    short = {"starting_stacks": [100, 14, 300]}
    outcome = replay(*flop, "p1 cc", "p2 cbr 4", "p3 cc", "p1 cbr 14", "p3 f", *BOARD[1:], **short)
    assert outcome.stacks == [128, 0, 286]
    assert "does not reopen the betting" in outcome.notes[0]
    short = {"starting_stacks": [100, 24, 300]}
    with pytest.raises(GameError, match="does not reopen"):
        replay(*flop, "p1 cbr 10", "p2 cbr 14", "p3 cc", "p1 cbr 40", **short)


def test_a_real_error_after_a_house_rule_is_the_one_that_is_named():
    with pytest.raises(GameError, match=r"Action 2, .* only 200"):
        replay("p1 cbr 30", "p2 cbr 999", blinds_or_straddles=[5, 10, 20])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_whatever_pokerkit_replays_is_replayed():
    bent = 0
    for seed in range(120):
        written = pokerkit_hand(seed)
        try:
            *_, theirs = HandHistory.loads(written)
        except ValueError:
            continue
        ours = replay_hand(read_hands(written.encode())[0])
        assert ours.unfinished == theirs.status, written
        if ours.notes and "would refuse" in ours.notes[0]:
            # It has its own way of placing odd chips.
            assert ours.stacks == pytest.approx(theirs.stacks, abs=2), written
            bent += 1
    assert bent > 15


def pokerkit_hand(seed):
    """Short stacks, straddles, posts and the smallest raises, and sometimes a move left out."""
    random.seed(seed)
    blinds = random.choice([[2, 4, 0, 0], [2, 4, 8, 0], [2, 4, 0, 8], [2, 4, -4, 0]])
    antes = random.choice([0, 1, [0, 4, 0, 0]])
    game = NoLimitTexasHoldem(tuple(Automation), False, antes, blinds, 4, mode=Mode.CASH_GAME)
    state = game([random.choice([3, 7, 20, 60, 60]) for _ in blinds], len(blinds))
    while state.status:
        if random.random() < 0.3 and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to()
        else:
            state.check_or_call()
    hand = HandHistory.from_game_state(game, state)
    if random.random() < 0.2:
        del hand.actions[random.randrange(4, len(hand.actions))]
    return hand.dumps()


def test_cards_may_come_one_at_a_time_and_lists_may_be_short():
    deal = ["d dh p1 Ac", "d dh p2 KcKd", "d dh p3 TcTd", "d dh p1 Ad"]
    board = ["d db 2h", "d db 7s9h", *BOARD[1:]]
    outcome = replay(*deal, *BETS, *board, antes=0, blinds_or_straddles=[5, 10])
    assert (outcome.stacks, len(outcome.notes)) == (STACKS, 1)


def test_unknown_cards_leave_a_showdown_unfinished_and_are_never_made_up():
    assert replay(*HIDDEN_DEAL, *BETS, *BOARD)[1:] == (
        [-100, -200, -200],
        ["The showdown needs the cards of p1, p2."],
        True,
    )
    assert replay(*DEAL, *BETS, "d db 2h????", *BOARD[1:]).unfinished
    actions = [*DEAL, "p3 f", "p1 cc", "p2 cc", "d db ??2h??", "p1 cbr 10", "p2 f"]
    assert replay(*actions).net == [10, -10, 0]
    view = frames(HAND | {"actions": actions}, seat=0)[-1]["view"]
    assert (view["board"], [None, "flop 2h"] in view["history"]) == (["2h"], True)


def test_a_third_of_a_chip_is_rounded_with_a_note():
    outcome = replay(starting_stacks=[100, 200, Decimal("300.333333333333")])
    assert outcome.stacks[2] == Decimal("100.3333")
    assert outcome.notes == ["Amounts are rounded to 4 decimal places."]


def test_a_character_that_only_looks_right_is_named_with_its_line():
    text = f"[1]\n{TEXT}[2]\n" + TEXT.replace("min_bet = ", "min_bet =\u00a0")
    with pytest.raises(MalformedError, match=r"line 17, column 10.* no-break space \(U\+00A0\)"):
        read_hands(text.encode())
    with pytest.raises(MalformedError, match=r"control character \(U\+001B\)"):
        read_hands(f"\x1b[32m{TEXT}".encode())
    with pytest.raises(MalformedError, match="stops at '```json'"):
        decode(b"```json\n{}")
    with pytest.raises(MalformedError, match="left double quotation mark"):
        decode("{\u201cformat\u201d: 1}".encode())


def test_only_a_real_header_starts_a_hand():
    story = "_story = '''\n[2]\n'''\n_odd = \"'''\" # '''\n"
    text = f"[1]\n{story}{TEXT}[1._more]\nx = 1\n\ufeff[1]\n{TEXT} [ 'last' ] # hand\n{TEXT}"
    assert [replay_hand(fields).stacks for fields in read_hands(text.encode())] == [STACKS] * 3


@pytest.mark.parametrize(
    "line", ["a." * 20_000 + "a = 1", "min_bet = 0x" + "f" * 9000], ids=range(2)
)
def test_a_line_that_is_made_to_be_costly_is_refused(line):
    with pytest.raises(MalformedError):
        replay_hand(read_hands(TEXT.replace("min_bet = 10", line).encode())[0])


def test_a_file_is_read_one_hand_at_a_time():
    file = io.BytesIO(f"[1]\n{TEXT}".encode() * 5000)
    tracemalloc.start()
    count = sum(1 for _ in split_hands(as_text(file)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (count, peak < 200_000) == (5000, True)


def test_a_match_that_ended_in_its_first_hand_exports_that_hand_and_marks_a_bots_move():
    events = [[1, 0, "cover"], [2, 0, "resign"]]
    record = holdem_record([[1, "call"], [0, "check"]], events=events)
    text = export_record(record)
    (fields,) = read_hands(text.encode())
    assert fields["actions"][2:4] == ["p2 cc", "p1 cc # by the house bot"]
    assert (replay_hand(fields).net, replay_hand(fields).unfinished) == ([-2, -2], True)
    *_, state = next(HandHistory.loads_all(text))
    assert state.total_pot_amount == 4
