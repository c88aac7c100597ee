"""Ring games: coming and going, the ledger, what stays hidden, and the record."""

import json
import random
from contextlib import suppress

import pytest

from accounts.users import create_guest
from chat.access import find_access
from common.refusals import REFUSALS, RefusedError
from engine.errors import IllegalError
from engine.fairdeal import digest
from engine.record import read_record
from games import exits, rings, store, table_chat
from games.models import LogEntry, Match
from games.records import build_record
from lab.phh.export import export_record
from lab.review import Reviewer
from table import playing
from table import ring_commands as ring
from table.draft import drafted
from table.messages import state_message
from table.terms import RING
from tests.support.tables import PROCESS, Scene, result
from verify.matches import verify_match

pytestmark = pytest.mark.django_db


class Ring(Scene):
    """Person 0 is the host."""

    def __init__(self, seats=3, people=4, clocked=False, **rules):
        rules = {"stack": 100} | rules | rings.FIXED_RULES
        super().__init__(
            seats, game="holdem", rules=rules, preset=RING, casual=True, clocked=clocked
        )
        self.users += [create_guest() for _ in range(people - seats)]
        self.players = [store.player_of(user) for user in self.users]

    def sit(self, *people):
        for person in people:
            seed = f"seed {person}"
            self.do(ring.sit, person, seed_hash=digest(seed), seed=seed)
            self.arrive(person)
        return self

    def state(self, person):
        return state_message(self.table, self.players[person], self.now)

    def ledger(self):
        return [(row["bought"], row["chips"]) for row in rings.ledger(self.id)]

    def next_hand(self):
        for seat in (table := self.table).awaited():
            self.do(playing.next_hand, self.players.index(table.chairs[seat].player))
        return self


def test_it_deals_once_two_are_seated_and_a_latecomer_joins_the_next_hand():
    scene = Ring().sit(0)
    assert scene.state(0)["status"] == "waiting"
    late = scene.sit(1, 2).state(2)
    assert (late["status"], late["seat"], late["view"]["hand"]) == ("playing", 2, [])
    assert scene.play_a_hand().ledger() == [(100, 110), (100, 90), (100, 100)]
    assert len(scene.next_hand().state(2)["view"]["hand"]) == 2


def test_a_newcomer_never_sees_the_cards_of_the_player_whose_seat_they_take():
    scene = Ring().sit(0, 1, 2).play_a_hand().next_hand()
    turn = scene.table.play.match.hand.turn
    leaver = next(seat for seat in (1, 2) if seat != turn)
    held = scene.state(leaver)["view"]["hand"]
    scene.do(ring.leave, leaver)
    for _ in range(2):
        state = scene.sit(3).state(3)
        assert (state["seat"], state["legal"]) == (leaver, [])
        assert not any(f'"{card}"' in json.dumps(state) for card in held)
        scene.play_a_hand()


def test_a_leaver_who_sits_down_again_in_time_plays_their_own_cards():
    scene = Ring().sit(0, 1)
    held = scene.state(0)["view"]["hand"]
    scene.do(ring.leave, 0)
    scene.sit(0).do(playing.move, 1, seq=0, text="raise 60")
    assert (scene.state(0)["view"]["hand"], "call" in scene.state(0)["legal"]) == (held, True)
    scene.do(playing.move, 0, seq=1, text="call")
    scene.do(ring.stop, 0, after_hand=True)
    result(scene.play())


def test_a_review_follows_people_and_not_seats():
    scene = Ring(seats=2).sit(0, 1).play_a_hand()
    scene.do(ring.leave, 0)
    scene.do(ring.leave, 1)
    scene.sit(2, 0).next_hand().play(until=lambda table: table.status == "between", choice=1)
    scene.do(ring.stop, 0)
    record = build_record(scene.match)
    review = Reviewer(read_record(record), playouts=4).review()
    players = {leg["hand"]: leg["players"] for leg in record["legs"]}
    found = {players[each["hand"]][each["seat"]]: each["result"] for each in review["players"]}
    assert found == {row["name"]: row["net"] for row in rings.ledger(scene.id)}
    assert not any(name in json.dumps(review) for name in found)


def test_a_host_who_never_sits_is_in_the_players_chat():
    scene = Ring().sit(1, 2)
    host, one, two, watcher = scene.users
    ids = [user.pk for user in scene.users]
    for room, users in zip(
        table_chat.rooms_of(scene.id), [[host, one, two], [watcher]], strict=True
    ):
        assert [user for user in scene.users if find_access(user, room)] == users
        assert table_chat.readers(room, ids) == {user.pk for user in users}
    assert list(map(scene.table.is_with_the_players, scene.players)) == [True, True, True, False]


def test_a_leaver_comes_back_to_their_own_chips_and_a_rebuy_counts_once():
    scene = Ring().sit(0, 1)
    with pytest.raises(IllegalError, match="when this hand is over"):
        scene.do(ring.rebuy, 1)
    scene.do(ring.leave, 1)
    assert (scene.table.status, scene.ledger()) == ("between", [(100, 110), (100, 90)])
    scene.sit(1)
    for person in (0, 1, 1):
        scene.do(ring.rebuy, person)
    assert scene.ledger() == [(100, 110), (110, 100)]
    assert scene.next_hand().table.status == "playing"


def test_winning_every_chip_ends_nothing_and_shows_no_seed(client):
    scene = Ring(stack=30).sit(0, 1)
    while 0 not in scene.table.play.match.scores[:2]:
        scene.next_hand().play(until=lambda table: table.status == "between", choice=1)
    state, table = scene.next_hand().state(0), scene.table
    told = json.dumps(state) + client.get(f"/api/v1/matches/{scene.id}/hands").text
    assert (state["status"], state["view"]["hand_seed"]) == ("between", None)
    assert table.master not in told
    assert digest(f"{table.master}:1") not in told
    assert "seed 1" not in told
    for route in ("record", "phh", "hands/1"):
        assert client.get(f"/api/v1/matches/{scene.id}/{route}").status_code == 409
    scene.do(ring.rebuy, table.play.match.scores.index(0))
    assert scene.next_hand().table.status == "playing"


def test_only_the_host_stops_it_and_need_not_play():
    scene = Ring().sit(1, 2)
    with pytest.raises(RefusedError, match="Only the host"):
        scene.do(ring.stop, 1, after_hand=True)
    with pytest.raises(IllegalError, match="between hands"):
        scene.do(ring.stop, 0)
    assert scene.do(ring.stop, 0, after_hand=True).status == "playing"
    summary = result(scene.play())
    assert (summary["ending"], summary["rated"], summary["run"]) == ("stopped", False, False)
    assert [(seat["score"], seat["place"]) for seat in summary["seats"]] == [(10, 1), (-10, 2)]


def test_the_players_and_hashes_of_a_leg_are_fixed_before_any_seed_is_due():
    scene = Ring(seats=4).sit(0, 1).play_a_hand()
    scene.do(ring.sit, 0, seed_hash=digest("new"), replace=True)
    state = scene.sit(2).next_hand().state(0)
    assert (state["status"], state["ring"]["called"]) == ("seeding", [0, 1, 2])
    scene.sit(3).do(ring.sit, 1, seed_hash=digest("ground"), seed="ground", replace=True)
    scene.do(ring.give_seed, 0, seed="new")
    assert build_record(scene.match)["legs"][1]["seeds"] == ["new", "seed 1", "seed 2"]


def test_somebody_who_keeps_back_a_seed_or_runs_out_of_time_sits_out():
    scene = Ring(clocked=True).sit(0, 1).play_a_hand()
    scene.do(ring.sit, 2, seed_hash=digest("kept back"))
    scene.arrive(2)
    assert scene.next_hand().wait(44).status == "seeding"
    table = scene.wait(2)
    assert (table.status, table.chairs[2].sitting_out) == ("playing", True)
    slow = table.play.match.hand.turn
    assert scene.wait(600).line_up() == (1 - slow,)
    scene.do(ring.come_back, slow)
    assert scene.next_hand().table.status == "playing"


def test_the_host_removes_a_player_and_a_ban_takes_one_away():
    scene = Ring().sit(0, 1, 2)
    with pytest.raises(RefusedError, match="Only the host"):
        scene.do(ring.kick, 2, seat=1)
    scene.do(ring.kick, 0, seat=1)
    with pytest.raises(RefusedError, match="removed you"):
        scene.sit(1)
    exits.leave_every_table(scene.users[2])
    assert (scene.table.people(), scene.table.ending, len(scene.ledger())) == ([0], "", 3)


def random_step(rng, table, players):
    player, seed = rng.choice(players), f"seed {rng.random()}"
    if table.status == "playing" and rng.random() < 0.6:
        turn = table.play.match.hand.turn
        text = rng.choice(table.play.match.legal(turn))
        return lambda draft: playing.move(draft, table.chairs[turn].player, table.seq, text)

    def sit(draft):
        ring.sit(draft, player, digest(seed), seed, replace=rng.random() < 0.5)
        playing.arrive(draft, player, PROCESS)

    others = [ring.leave, ring.sit_out, *[ring.rebuy, ring.come_back] * 2, *[playing.next_hand] * 6]
    return sit if rng.random() < 0.2 else lambda draft: rng.choice(others)(draft, player)


@pytest.mark.parametrize("seed", range(4))
def test_no_chip_is_made_or_lost_in_a_random_evening_and_its_record_verifies(seed):
    rng, scene = random.Random(seed), Ring(seats=2 + seed, people=6, stack=60, ante=seed)

    def evening(draft):
        for _ in range(700):
            with suppress(*REFUSALS):
                step = random_step(rng, draft.table, scene.players)
                for event in drafted(draft.table, step, draft.now).events:
                    draft.add(event)
            assert sum(purse.net for purse in draft.table.purses) == 0
            assert all(purse.chips >= 0 for purse in draft.table.purses)

    played = store.act(scene.id, evening, scene.now)
    assert played.purses == scene.table.purses
    assert played.play.match.number > 10
    assert len(scene.wait(RING.absence.pause * 2).purses) == 6
    scene.do(ring.stop, 0, after_hand=True)
    result(scene.play())
    assert scene.players[5].name in export_record(build_record(scene.match))


@pytest.mark.parametrize("forgery", ["stacks", "ledger", "seed"])
def test_a_log_or_a_ledger_that_was_tampered_with_fails_verification(forgery):
    scene = Ring().sit(0, 1).play_a_hand().sit(2).next_hand().play_a_hand()
    scene.do(ring.stop, 0)
    log = LogEntry.objects.filter(match=scene.id)
    if forgery == "stacks":
        log.filter(kind="leg", text__contains="110").update(
            text='{"hand": 2, "stacks": [120, 90, 100]}'
        )
    elif forgery == "ledger":
        Match.objects.filter(pk=scene.id).update(scores=[50, -50, 0])
    else:
        log.filter(kind="seed", seat=2).update(text="another")
    verify_match(scene.id)
    assert scene.match.fault["code"] == ("commitment" if forgery == "seed" else "score")


def test_the_ledger_downloads_with_names_as_text(client):
    scene = Ring().sit(0, 1).play_a_hand()
    type(scene.users[1]).objects.filter(pk=scene.users[1].pk).update(name="=1+1")
    lines = client.get(f"/api/v1/matches/{scene.id}/ledger.csv").text.splitlines()
    assert (lines[0], lines[2]) == ("name,bought,chips,net", "'=1+1,100,90,-10")
    assert client.get(f"/api/v1/matches/{Scene().id}/ledger").status_code == 404


@pytest.mark.parametrize(
    ("fields", "words"), [({"game": "eights"}, "is Hold'em"), ({"bots": ["easy"]}, "for people")]
)
def test_a_ring_game_is_holdem_between_people(client, fields, words):
    token = client.post("/api/v1/guests", {}, "application/json").json()["token"]
    body = {"game": "holdem", "seats": 3, "ring": True} | fields
    headers = {"Authorization": f"Bearer {token}"}
    answer = client.post("/api/v1/rooms", body, "application/json", headers=headers)
    assert words in answer.json()["message"]
