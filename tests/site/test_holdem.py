"""What is particular to Hold'em at a table: busting, hands with no move, the time bank, files."""

import json

import pytest

from accounts.users import create_guest
from engine.catalog import GAMES
from engine.errors import IllegalError
from lab.phh.files import read_hands
from lab.phh.playback import finishing_stacks
from lab.phh.viewing import frames
from ratings.models import RecentForm
from table import playing
from table.messages import turn_state
from tests.engine.playing import random_playthrough
from tests.support.sites import ROOT
from tests.support.tables import Scene, result

SHARED_HANDS = sorted((ROOT.parent / "shared/phh").rglob("*.phh*"))
PHH = """
variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [0.5, 1]
min_bet = 1
starting_stacks = [100, inf]
players = ['<b>Ada</b>', 'Bo']
actions = ['d dh p1 AsAh', 'd dh p2 ????', 'p2 cbr 3.25', 'p1 cc', 'd db 2c3d9h',
  'p1 cbr 4', 'p2 f']
"""


def holdem(**options):
    return Scene(game="holdem", **options).deal()


def act(scene, *moves):
    for move in moves:
        table = scene.table
        seat = table.play.match.hand.turn
        move = table.play.match.legal(seat)[-1] if move == "shove" else move
        scene.do(playing.move, seat, seq=table.seq, text=move)


def shove_until(scene, condition):
    return scene.play(until=condition, choice=-1).table


def test_a_freeze_out_is_rated_by_finishing_place_and_nobody_waits_for_the_busted():
    scene = holdem(people=3)
    act(scene, "fold", "shove", "call")
    table = scene.table
    (busted,) = [seat for seat in range(3) if table.is_out(seat)]
    assert busted not in table.awaited()
    scene.depart(busted)
    assert not scene.wait(600).play.attendance.is_covered(busted)
    with pytest.raises(IllegalError, match="out of the match"):
        scene.do(playing.resign, busted)
    shove_until(scene, lambda table: False)
    summary = result(scene)
    by_place = sorted(summary["seats"], key=lambda seat: seat["place"])
    assert [seat["score"] for seat in by_place] == [4500, 0, 0]
    assert (by_place[2]["seat"], by_place[2]["place"]) == (busted, 3)
    assert (
        by_place[0]["rating_change"] > by_place[1]["rating_change"] > by_place[2]["rating_change"]
    )


@pytest.mark.parametrize(
    "rules", [{"stack": 5}, {"stack": 20, "level": 1}, {"stack": 30, "level": 1}]
)
def test_hands_with_no_move_are_shown_verified_and_never_told_early(client, rules):
    for _ in range(4):
        scene = holdem(rules=rules)
        while not (table := scene.table).ending:
            hands = client.get(f"/api/v1/matches/{scene.id}/hands").json()["hands"]
            assert len(hands) == table.play.match.number - (table.status == "playing")
            assert {hand["hand_seed"] for hand in hands} <= {None}
            scene.play(until=lambda later, table=table: later.position > table.position)
        assert result(scene)["rated"]
        hands = client.get(f"/api/v1/matches/{scene.id}/hands").json()["hands"]
        assert len(hands) == table.play.match.number


@pytest.mark.parametrize("presses_next", [True, False])
def test_when_the_last_person_falls_they_see_it_and_then_the_bots_finish(presses_next):
    while True:
        scene = holdem(people=1, bots=["medium"] * 3)
        table = shove_until(scene, lambda table: table.is_down_to_bots)
        if not table.ending:
            break
    assert (table.status, table.awaited()) == ("between", [0])
    table = scene.do(playing.next_hand, 0) if presses_next else scene.wait(31)
    assert (table.ending, sorted(table.play.match.scores)) == ("target", [0, 0, 0, 6000])
    assert not result(scene)["rated"]


def test_an_absent_seat_checks_or_folds_and_keeps_posting_blinds():
    scene = holdem()
    scene.depart(0)
    scene.wait(46)
    table = shove_until(scene, lambda table: table.play.match.number == 5)
    assert table.play.match.scores == [1500 - 2 * 30, 1500 + 2 * 30]


def test_a_public_table_has_a_short_clock_and_a_bank_that_runs_down():
    scene = holdem(public=True)

    def clock():
        state = turn_state(scene.table, scene.now, 0)
        return state["clock"], state["bank"]

    assert clock() == (150, 120)
    scene.wait(130)
    act(scene, "call")
    assert clock() == (150, 120)
    act(scene, "raise 40")
    assert clock() == (50, 20)
    assert scene.wait(51).play.attendance.is_covered(1)


def test_a_run_scores_net_chips():
    scene = holdem(users=[create_guest()], bots=["medium"], rules={"freeze-out": False})
    scene.play(until=lambda table: table.status == "between" and table.play.match.number == 3)
    scene.do(playing.stop, 0)
    own, bot = result(scene)["seats"]
    assert own["score"] == -bot["score"]
    form = RecentForm.objects.get(user=scene.users[0])
    assert (form.hands, form.board.ruleset) == (3, "standard")


def test_a_finished_match_downloads_as_phh_and_one_in_play_does_not(client):
    scene = holdem(people=3)
    path = f"/api/v1/matches/{scene.id}/phh"
    assert client.get(path).status_code == 409
    shove_until(scene, lambda table: False)
    assert max(finishing_stacks(read_hands(client.get(path).content)[-1])) == 4500


def view_file(client, data, **query):
    return client.post("/api/v1/replays", data, "text/plain", query_params=query)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_viewer_opens_a_record_of_any_game(client, game):
    record = random_playthrough(game, 4).record(hands=1)
    data = json.dumps(record).encode("utf-16")
    about = view_file(client, data).json()
    assert (about["game"], about["error"], len(about["seats"])) == (
        game.name,
        None,
        len(record["seats"]),
    )
    assert (
        len(view_file(client, data, hand=1, seat=1).json()["frames"]) == len(record["actions"]) + 1
    )
    record["actions"][1][1] = "nonsense"
    assert view_file(client, json.dumps(record)).json()["error"]["action"] == 1


def test_the_viewer_opens_a_hand_history(client):
    about = view_file(client, PHH).json()
    assert ([seat["name"] for seat in about["seats"]], about["parts"]) == (["<b>Ada</b>", "Bo"], 1)
    last = view_file(client, PHH, hand=1, seat=0).json()["frames"][-1]["view"]
    assert (last["hand"], last["stacks"][0], last["scale"]) == (["As", "Ah"], 10325, 100)


@pytest.mark.parametrize(
    ("data", "query", "words"),
    [
        ("hello", {}, "not TOML"),
        ("{}", {}, "`format`"),
        (PHH.replace("'NT'", "'FT'"), {}, "variant"),
        (PHH.replace("cbr 4", "cbr 400"), {}, "Action 6"),
        (PHH, {"part": 2}, "1 to 1"),
        (PHH, {"hand": 1, "seat": 2}, "only 2 seats"),
        (" " * 3_000_000, {}, "2 MiB"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_its_reason(client, data, query, words):
    assert words in view_file(client, data, **query).json()["message"]


@pytest.mark.skipif(not SHARED_HANDS, reason="The published hands are not beside the checkout.")
def test_the_viewer_has_frames_for_every_published_hand():
    for path in SHARED_HANDS:
        for fields in read_hands(path.read_bytes()):
            assert json.loads(json.dumps(frames(fields, 0)))[-1]["view"]["result"]


def test_reconnecting_does_not_refund_the_time_bank():
    scene = holdem(public=True)
    scene.wait(145)
    scene.depart(1)
    assert turn_state(scene.arrive(1), scene.now, 0)["clock"] == 35


def test_a_table_closes_when_the_only_person_there_is_out():
    while True:
        scene = holdem(people=3, public=True)
        act(scene, "fold", "shove", "call")
        if out := [seat for seat in range(3) if scene.table.is_out(seat)]:
            break
    assert scene.table.attended
    for seat in {0, 1, 2} - set(out):
        scene.depart(seat)
    assert scene.wait(130).ending == "abandoned"


def test_every_hand_that_was_dealt_is_in_the_record_even_if_the_scores_repeat(client):
    for _ in range(12):
        scene = holdem(rules={"stack": 30, "level": 1})
        table = scene.play(until=lambda table: table.play.match.number == 3).table
        if not table.ending:
            scene.do(playing.resign, 0)
            result(scene)
        hands = client.get(f"/api/v1/matches/{scene.id}/hands").json()["hands"]
        assert len(hands) >= table.play.match.number - (table.status == "playing")
        assert (
            client.get(f"/api/v1/matches/{scene.id}/record").json()["hands"]
            == table.play.match.number
        )
