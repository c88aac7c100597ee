"""A cheat who opens ballot after ballot."""

import pytest

from campfire.ballots import MOST_VOTES, PLAY_ON, Ballots
from campfire.signing import statement
from campfire.table import Ending, Outcome
from campfire.throttle import FREE_PROPOSALS, TICKS_ADDED
from campfire.wire import Kind, Message
from engine.holdem.moves import FOLD
from tests.campfire.networks import Network


def flood(network, cheat, ballots, greedy):
    table, none = network.hand.table, frozenset()
    stacks = tuple(5000 * len(table.seats) * (seat == cheat) for seat in range(len(table.seats)))
    ending = Ending(0, Outcome.VOID, table.dealing, none, none, stacks, b"")
    for ballot in ballots:
        body = ending.pack() if greedy else PLAY_ON
        vote = Message(Kind.PROPOSE, cheat, table.epoch, ballot, body=body)
        network.send(None, [network.signed(cheat, vote, statement(vote))])


@pytest.mark.parametrize("greedy", [False, True])
def test_the_honest_keep_their_votes_and_finish_the_hand(greedy):
    network = Network(3).deal()
    network.asleep = {2}
    flood(network, 2, range(MOST_VOTES + 10), greedy)
    assert len(network.peers[0].epoch.ballots.proposed_by(0)) == FREE_PROPOSALS
    network.tick(12)
    network.move(FOLD, FOLD)
    assert (network.hand.table.hand, network.chips()) == (2, [5000, 4990, 5010])


def test_a_cheat_cannot_keep_waiting_seats_in_different_ballots():
    network = Network(3).deal()
    network.asleep = {2}
    flood(network, 2, range(100), greedy=True)
    for _ in range(TICKS_ADDED):
        network.send(0, network.peers[0].tick())
    assert not network.peers[0].is_on_turn
    for _ in range(TICKS_ADDED):
        network.send(1, network.peers[1].tick())
    assert network.peers[0].is_on_turn


def test_a_seat_that_has_used_up_its_votes_still_counts_in_a_certificate():
    ballots = Ballots(2)
    for ballot in range(1, MOST_VOTES + 2):
        ballots.add(Message(Kind.PROPOSE, 2, step=ballot))
    assert len(ballots.votes()) == MOST_VOTES
    for seat in (2, 0, 2):
        ballots.add(Message(Kind.ACCEPT, seat, body=b"ending"))
    assert len(ballots.certificate) == 2
