"""Leaving a table of two, leaving while all-in, and what the others are told."""

from random import Random

import pytest

from campfire import wire
from campfire.ballots import LEAVE_BALLOT
from campfire.peer import Peer
from campfire.signing import statement
from campfire.sodium import digest
from campfire.table import Dealing, Ending, Outcome
from campfire.view import table_view
from campfire.wire import Kind, Message
from engine.holdem.moves import CALL, FOLD, RAISE
from tests.campfire.networks import CRYPTO, Network

both_ways = pytest.mark.parametrize("dealing", Dealing)


def leave_and_switch_off(network, seat, frames=None):
    """The leaver's last messages arrive, and the leaver hears no answer."""
    frames = frames or network.peers[seat].leave()
    network.asleep = {seat}
    network.send(None, frames)


def resigned_in(scene):
    return [number for number, seat in enumerate(scene["seats"]) if seat["resigned"]]


def offer(network, seat, stacks, outcome=Outcome.VOID, **changes):
    table = network.peers[seat].epoch.table
    ending = Ending(0, outcome, table.dealing, frozenset({seat}), frozenset(), stacks, b"")
    body = ending._replace(**changes).pack()
    vote = Message(Kind.ACCEPT, seat, table.epoch, LEAVE_BALLOT, body=body)
    return network.signed(seat, vote, statement(vote))


@both_ways
@pytest.mark.parametrize("leaver", [0, 1])
@pytest.mark.parametrize(
    ("moves", "stakes"),
    [(None, (0, 0)), ([], (10, 20)), ([RAISE + 100], (100, 20)), ([RAISE + 100, CALL], (100, 100))],
)
def test_a_table_of_two_goes_on_when_one_leaves_and_switches_off(dealing, leaver, moves, stakes):
    network, stayer = Network(2, dealing), 1 - leaver
    if moves is not None:
        network.deal().move(*moves)
    frames = network.peers[leaver].leave()
    Random(leaver).shuffle(frames)
    leave_and_switch_off(network, leaver, frames)
    assert len(network.peers[stayer].epoch.table.seats) == 1
    assert network.chips()[leaver] == 5000 - stakes[leaver]
    assert not network.peers[stayer].unchecked()

    network.peers.append(Peer(CRYPTO, digest(b"late"), "Late"))
    network.tick()
    network.deal().move(FOLD)
    network.asleep = set()
    network.tick()
    network.send(leaver, network.peers[leaver].sit())
    assert len(network.hand.table.seats) == 3
    assert (network.chips()[leaver], sum(network.chips())) == (5000 - stakes[leaver], 15_000)


@both_ways
def test_a_leave_that_crosses_with_a_move_still_closes_the_hand(dealing):
    for move in (FOLD, RAISE + 300):
        network = Network(2, dealing).deal()
        network.move(RAISE + 100)
        frames = network.peers[0].leave()
        network.peers[1].move(move)
        leave_and_switch_off(network, 0, frames)
        assert network.chips() == [4900, 5100]
        assert table_view(network.peers[1])["last"]["check"]["verdict"] != "overruled"


@both_ways
def test_silence_at_a_table_of_two_moves_no_chip(dealing):
    network = Network(2, dealing).deal()
    network.move(RAISE + 100, CALL, RAISE + 100)
    network.asleep = {0}
    network.vote(1, without=0)
    network.send(None, [offer(network, 1, (0, 10_000), leaving=frozenset({0}))])
    network.tick(30)
    assert (network.hand.table.hand, network.chips()) == (1, [5000, 5000])


@pytest.mark.parametrize(
    ("stacks", "changes"),
    [
        ((4901, 5099), {}),
        ((5000, 5000), {"outcome": Outcome.NO_HAND}),
        ((4900, 5100), {"outcome": Outcome.PLAYED}),
        ((4900, 5100), {"leaving": frozenset({0, 1})}),
        ((4900, 5100), {"dealing": Dealing.BLIND}),
        ((4900, 5100), {"joiner": bytes(32) + b"Crony"}),
    ],
)
def test_a_leaver_cannot_keep_their_stake_or_set_other_terms(stacks, changes):
    network = Network(2).deal()
    network.move(RAISE + 100)
    assert network.peers[1].hear(offer(network, 0, stacks, **changes)) == []
    assert network.peers[1].is_on_turn


def test_a_seat_that_has_accepted_one_ending_signs_no_other():
    network = Network(2).deal()
    network.is_lost = lambda message: (message.kind, message.seat) == (Kind.ACCEPT, 0)
    network.move(FOLD)
    assert [peer.epoch.table.hand for peer in network.peers] == [2, 1]
    network.peers[0] = network.peers[1]  # To sign in the epoch that is still open.
    assert network.peers[1].hear(offer(network, 0, (4000, 6000))) == []


@pytest.mark.parametrize("seed", range(60))
def test_two_honest_players_never_part_with_different_books(seed):
    chance, network = Random(seed), Network(2).deal()
    inboxes = [[], []]
    for _ in range(60):
        number = chance.randrange(2)
        peer, inbox, roll = network.peers[number], inboxes[number], chance.random()
        if roll < 0.08:
            frames = peer.leave()
        elif roll < 0.3 and peer.is_on_turn:
            frames = peer.move(FOLD)
        else:
            frames = peer.hear(inbox.pop(chance.randrange(len(inbox)))) if inbox else []
        inboxes[1 - number] += frames
    network.tick()
    assert sum(network.chips()) == 10_000
    assert [peer.seat is not None for peer in network.peers] == [
        p.wants_a_seat for p in network.peers
    ]


def test_a_leaver_still_takes_part_in_the_ballots_for_a_peer_that_knows_no_leave_ballot():
    network = Network(2).deal()
    network.is_lost = lambda message: message.step == LEAVE_BALLOT
    network.move(RAISE + 100)
    network.send(0, network.peers[0].leave())
    network.move(CALL)
    assert (network.peers[0].seat, network.chips()) == (None, [4900, 5100])


def test_the_others_see_who_has_left():
    network = Network(3).deal()
    network.move(CALL)
    network.send(1, network.peers[1].leave())
    view = table_view(network.peers[0])
    assert (resigned_in(view["scene"]), view["players"][1]["is_leaving"]) == ([1], True)
    network.call_down()
    assert resigned_in(table_view(network.peers[0])["last"]["scene"]) == [1]


@both_ways
@pytest.mark.parametrize("players", [2, 3])
def test_a_player_who_leaves_while_all_in_gets_the_showdown(dealing, players):
    stays, leaves = Network(players, dealing).deal(), Network(players, dealing).deal()
    for network in (stays, leaves):
        network.move(RAISE + 5000)
    leaves.send(0, leaves.peers[0].leave())
    leaves.peers[0] = Peer.remembering(CRYPTO, leaves.peers[0].memory())
    assert table_view(leaves.peers[0])["is_in_showdown"]
    for network in (stays, leaves):
        network.call_down()
    played, left = (table_view(network.peers[1])["last"] for network in (stays, leaves))
    assert (left["gains"], left["is_void"], leaves.peers[0].seat) == (played["gains"], False, None)


@both_ways
def test_giving_up_a_showdown_costs_the_stake_and_sitting_again_is_a_rebuy_that_all_see(dealing):
    def rebought():
        players = table_view(network.peers[1])["players"]
        return [player["name"] for player in players if player["has_rebought"]]

    network = Network(2, dealing).deal()
    network.move(RAISE + 5000)
    leave_and_switch_off(network, 0, network.peers[0].give_up_showdown())
    assert (network.chips(), rebought()) == ([0, 10_000], [])
    network.asleep = set()
    network.tick()
    network.send(0, network.peers[0].sit())
    assert (network.chips(), rebought()) == ([5000, 10_000], ["P0"])
    network.deal().move(FOLD)
    assert rebought() == []
    assert max(map(len, network.heard)) <= wire.LARGEST_MESSAGE
