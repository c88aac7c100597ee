"""Whole simulations on the bad radio."""

import json
import subprocess
from random import Random

import pytest
from django.core.management import CommandError, call_command

from campfire.peer import Peer
from campfire.simulated.simulation import Plan, Simulation
from campfire.table import Dealing
from campfire.wire import LARGEST_MESSAGE
from tests.campfire.networks import CRYPTO
from tests.support.sites import MANAGE, site_env

both_ways = pytest.mark.parametrize("dealing", Dealing)


def assert_agreed(report, hands):
    stacks = report["stacks"]
    assert (report["finished"], report["hands"]) == (True, hands)
    assert all(each == stacks[0] for each in stacks)
    assert sum(stacks[0]) == 5000 * (len(stacks[0]) + report["rebuys"])
    assert report["largest_message"] <= LARGEST_MESSAGE


@pytest.mark.parametrize(
    ("dealing", "players", "hands"),
    [(Dealing.DEALER, 2, 4), (Dealing.BLIND, 2, 4), (Dealing.DEALER, 8, 1), (Dealing.BLIND, 5, 1)],
)
def test_loss_and_duplicates_void_nothing_and_accuse_nobody(dealing, players, hands):
    simulation = Simulation(Plan(players, hands, dealing, loss=0.3, duplicate=0.2), CRYPTO)
    report = simulation.play()
    assert_agreed(report, hands)
    assert (report["void_hands"], report["accused"], report["dropped_forgeries"]) == (0, [], 0)
    assert all(peer.ledger.last_hand(peer.key).audit.replay for peer in simulation.honest())


@both_ways
@pytest.mark.parametrize("cheat", ["stack-deck", "forge-sender", "two-faced"])
@pytest.mark.parametrize("players", [2, 4])
def test_each_cheat_fails(dealing, cheat, players):
    report = Simulation(Plan(players, 2, dealing, loss=0.2, cheat=cheat), CRYPTO).play()
    is_forger = cheat == "forge-sender"
    # Alone at the table, the honest player has nobody to play a second hand with.
    assert_agreed(report, 2 if is_forger or players > 2 else 1)
    assert report["accused"] == ([] if is_forger else [report["cheater"]])
    assert report["dropped_forgeries"] or not is_forger
    assert len(report["stacks"]) == players - 1


def is_everybody_seated(simulation):
    peers = [player.peer for player in simulation.players]
    return all(p.seat is not None and len(p.epoch.table.seats) == len(peers) for p in peers)


def stormy_simulation(seed):
    """Partitions, locked screens, reloads, leavers and a newcomer, and one who never returns."""
    chance = Random(seed)
    count, dealing = chance.randint(3, 5), Dealing(seed % 3 == 0)
    simulation = Simulation(
        Plan(count, 6, dealing, loss=0.2, duplicate=0.1, seed=f"{seed}"), CRYPTO
    )
    players = simulation.players
    simulation.run_until(lambda: is_everybody_seated(simulation))
    anchors = {}
    for _ in range(7):
        simulation.run_for(chance.uniform(0, 25))
        player = chance.choice(players[:count])
        match chance.randrange(5):
            case 0:
                simulation.radio.cut_off = set(chance.sample(range(count), chance.randint(1, 2)))
            case 1:
                player.is_awake = False
            case 2:
                player.peer = Peer.remembering(CRYPTO, player.peer.memory())
            case 3:
                player.send(player.peer.leave())
            case 4 if len(players) < 6:
                simulation.arrive(chance.randbytes(32))
        # Sometimes it heals just as the votes are being cast.
        is_long = simulation.radio.cut_off or not player.is_awake
        simulation.run_for(chance.choice([20, chance.uniform(160, 185), 220]) if is_long else 15)
        simulation.radio.cut_off, player.is_awake = set(), True
        player.send(player.peer.sit())
        for ledger in filter(None, (each.peer.ledger for each in players)):
            for number, epoch in ledger.kept.items():
                assert anchors.setdefault(number, epoch.table.anchor) == epoch.table.anchor
    simulation.run_for(60)
    assert simulation.run_until(lambda: is_everybody_seated(simulation))
    chance.choice(players).is_awake = False
    return simulation.play()


@pytest.mark.parametrize("seed", range(1, 5))
def test_honest_peers_end_with_the_same_stacks_whatever_the_weather(seed):
    report = stormy_simulation(seed)
    assert_agreed(report, 6)
    assert (report["accused"], report["dropped_forgeries"]) == ([], 0)


@both_ways
def test_an_even_split_stalls_both_halves_and_a_majority_plays_on(dealing):
    simulation = Simulation(Plan(4, 3, dealing), CRYPTO)
    peers = [player.peer for player in simulation.players]
    simulation.run_until(lambda: all(p.seat is not None and p.epoch.step > 3 for p in peers))
    simulation.radio.cut_off = {0, 1}
    simulation.run_for(300)
    assert [peer.epoch.table.hand for peer in peers] == [1] * 4
    simulation.radio.cut_off = {0}
    assert simulation.run_until(lambda: peers[1].epoch.table.hand == 4)
    assert peers[0].epoch.table.hand == 1
    simulation.radio.cut_off = set()
    report = simulation.play()
    assert_agreed(report, 3)
    assert report["void_hands"] == 1


def test_the_command_needs_no_database_and_repeats_itself_for_a_seed(tmp_path):
    env = site_env(tmp_path / "data", DATABASE_URL="postgres://nobody@127.0.0.1:1/none")
    options = "--players 3 --hands 2 --dealing Dealer --loss 0.1 --cheat stack-deck --seed 7 --json"
    done = subprocess.run([*MANAGE, "campfire", *options.split()], env=env, capture_output=True)
    plan = Plan(3, 2, Dealing.DEALER, loss=0.1, cheat="stack-deck", seed="7")
    assert json.loads(done.stdout) == Simulation(plan, CRYPTO).play()
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--players 9 --hands 1", "--players"),
        ("--players 2 --hands 0", "--hands"),
        ("--players 2 --hands 1 --loss 30", "--loss is a probability"),
        ("--players 2 --hands 1 --duplicate nan", "--duplicate is a probability"),
        ("--players 2 --hands 1 --loss 1", "stalled"),
    ],
)
def test_the_command_names_what_is_wrong(options, words):
    with pytest.raises(CommandError, match=words):
        call_command("campfire", *options.split())
