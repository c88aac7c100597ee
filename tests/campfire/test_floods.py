"""A cheat who opens ballot after ballot."""

import pytest

from campfire.ballots import MOST_VOTES, PLAY_ON, Ballots
from campfire.pace import FREE_PROPOSALS, TICKS_ADDED
from campfire.signing import statement
from campfire.table import Ending, Outcome
from campfire.wire import Kind, Message
from engine.holdem.moves import FOLD
from tests.campfire.fires import Fire


def flood(fire, cheat, ballots, greedy):
    table, none = fire.hand.table, frozenset()
    stacks = tuple(5000 * len(table.seats) * (seat == cheat) for seat in range(len(table.seats)))
    ending = Ending(0, Outcome.VOID, table.dealing, none, none, stacks, b"")
    for ballot in ballots:
        body = ending.pack() if greedy else PLAY_ON
        vote = Message(Kind.PROPOSE, cheat, table.chapter, ballot, body=body)
        fire.send(None, [fire.signed(cheat, vote, statement(vote))])


@pytest.mark.parametrize("greedy", [False, True])
def test_the_honest_keep_their_votes_and_finish_the_hand(greedy):
    fire = Fire(3).deal()
    fire.asleep = {2}
    flood(fire, 2, range(MOST_VOTES + 10), greedy)
    assert len(fire.peers[0].chapter.ballots.proposed_by(0)) == FREE_PROPOSALS
    fire.tick(12)
    fire.move(FOLD, FOLD)
    assert (fire.hand.table.hand, fire.chips()) == (2, [5000, 4990, 5010])


def test_a_cheat_cannot_keep_waiting_seats_in_different_ballots():
    fire = Fire(3).deal()
    fire.asleep = {2}
    flood(fire, 2, range(100), greedy=True)
    for _ in range(TICKS_ADDED):
        fire.send(0, fire.peers[0].tick())
    assert not fire.peers[0].is_on_turn
    for _ in range(TICKS_ADDED):
        fire.send(1, fire.peers[1].tick())
    assert fire.peers[0].is_on_turn


def test_a_seat_that_has_used_up_its_votes_still_counts_in_a_certificate():
    ballots = Ballots(2)
    for ballot in range(1, MOST_VOTES + 2):
        ballots.add(Message(Kind.PROPOSE, 2, step=ballot))
    assert len(ballots.votes()) == MOST_VOTES
    for seat in (2, 0, 2):
        ballots.add(Message(Kind.ACCEPT, seat, body=b"ending"))
    assert len(ballots.certificate) == 2
