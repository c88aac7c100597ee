"""Leaving a table of two, leaving while all-in, and what the others are told."""

from random import Random

import pytest

from campfire import wire
from campfire.ballots import PARTING_BALLOT
from campfire.peer import Peer
from campfire.signing import statement
from campfire.sodium import digest
from campfire.table import Dealing, Ending, Outcome
from campfire.view import table_view
from campfire.wire import Kind, Message
from engine.holdem.moves import CALL, FOLD, RAISE
from tests.campfire.fires import CRYPTO, Fire

both_ways = pytest.mark.parametrize("dealing", Dealing)


def leave_and_switch_off(fire, seat, frames=None):
    """The leaver's last messages arrive, and the leaver hears no answer."""
    frames = frames or fire.peers[seat].leave()
    fire.asleep = {seat}
    fire.send(None, frames)


def offer(fire, seat, stacks, outcome=Outcome.VOID, **changes):
    table = fire.peers[seat].chapter.table
    ending = Ending(0, outcome, table.dealing, frozenset({seat}), frozenset(), stacks, b"")
    body = ending._replace(**changes).pack()
    vote = Message(Kind.ACCEPT, seat, table.chapter, PARTING_BALLOT, body=body)
    return fire.signed(seat, vote, statement(vote))


@both_ways
@pytest.mark.parametrize("leaver", [0, 1])
@pytest.mark.parametrize(
    ("moves", "stakes"),
    [(None, (0, 0)), ([], (10, 20)), ([RAISE + 100], (100, 20)), ([RAISE + 100, CALL], (100, 100))],
)
def test_a_table_of_two_goes_on_when_one_leaves_and_switches_off(dealing, leaver, moves, stakes):
    fire, stayer = Fire(2, dealing), 1 - leaver
    if moves is not None:
        fire.deal().move(*moves)
    frames = fire.peers[leaver].leave()
    Random(leaver).shuffle(frames)
    leave_and_switch_off(fire, leaver, frames)
    assert len(fire.peers[stayer].chapter.table.seats) == 1
    assert fire.chips()[leaver] == 5000 - stakes[leaver]
    assert not fire.peers[stayer].unchecked()

    fire.peers.append(Peer(CRYPTO, digest(b"late"), "Late"))
    fire.tick()
    fire.deal().move(FOLD)
    fire.asleep = set()
    fire.tick()
    fire.send(leaver, fire.peers[leaver].sit())
    assert len(fire.hand.table.seats) == 3
    assert (fire.chips()[leaver], sum(fire.chips())) == (5000 - stakes[leaver], 15_000)


@both_ways
def test_a_leave_that_crosses_with_a_move_still_closes_the_hand(dealing):
    for move in (FOLD, RAISE + 300):
        fire = Fire(2, dealing).deal()
        fire.move(RAISE + 100)
        frames = fire.peers[0].leave()
        fire.peers[1].move(move)
        leave_and_switch_off(fire, 0, frames)
        assert fire.chips() == [4900, 5100]
        assert table_view(fire.peers[1])["last"]["check"]["verdict"] != "overruled"


@both_ways
def test_silence_at_a_table_of_two_moves_no_chip(dealing):
    fire = Fire(2, dealing).deal()
    fire.move(RAISE + 100, CALL, RAISE + 100)
    fire.asleep = {0}
    fire.vote(1, without=0)
    fire.send(None, [offer(fire, 1, (0, 10_000), leaving=frozenset({0}))])
    fire.tick(30)
    assert (fire.hand.table.hand, fire.chips()) == (1, [5000, 5000])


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
    fire = Fire(2).deal()
    fire.move(RAISE + 100)
    assert fire.peers[1].hear(offer(fire, 0, stacks, **changes)) == []
    assert fire.peers[1].is_on_turn


def test_a_seat_that_has_accepted_one_ending_signs_no_other():
    fire = Fire(2).deal()
    fire.is_lost = lambda message: (message.kind, message.seat) == (Kind.ACCEPT, 0)
    fire.move(FOLD)
    assert [peer.chapter.table.hand for peer in fire.peers] == [2, 1]
    fire.peers[0] = fire.peers[1]  # To sign in the chapter that is still open.
    assert fire.peers[1].hear(offer(fire, 0, (4000, 6000))) == []


@pytest.mark.parametrize("seed", range(60))
def test_two_honest_players_never_part_with_different_books(seed):
    chance, fire = Random(seed), Fire(2).deal()
    inboxes = [[], []]
    for _ in range(60):
        number = chance.randrange(2)
        peer, inbox, roll = fire.peers[number], inboxes[number], chance.random()
        if roll < 0.08:
            frames = peer.leave()
        elif roll < 0.3 and peer.is_on_turn:
            frames = peer.move(FOLD)
        else:
            frames = peer.hear(inbox.pop(chance.randrange(len(inbox)))) if inbox else []
        inboxes[1 - number] += frames
    fire.tick()
    assert sum(fire.chips()) == 10_000
    assert [peer.seat is not None for peer in fire.peers] == [p.wants_a_seat for p in fire.peers]


def test_a_leaver_still_takes_part_in_the_ballots_for_a_peer_that_knows_no_parting_ballot():
    fire = Fire(2).deal()
    fire.is_lost = lambda message: message.step == PARTING_BALLOT
    fire.move(RAISE + 100)
    fire.send(0, fire.peers[0].leave())
    fire.move(CALL)
    assert (fire.peers[0].seat, fire.chips()) == (None, [4900, 5100])


def test_the_others_see_who_has_left():
    fire = Fire(3).deal()
    fire.move(CALL)
    fire.send(1, fire.peers[1].leave())
    view = table_view(fire.peers[0])
    assert (view["scene"]["left"], view["players"][1]["is_leaving"]) == ([1], True)
    fire.call_down()
    assert table_view(fire.peers[0])["last"]["scene"]["left"] == [1]


@both_ways
@pytest.mark.parametrize("players", [2, 3])
def test_a_player_who_leaves_while_all_in_gets_the_showdown(dealing, players):
    stays, leaves = Fire(players, dealing).deal(), Fire(players, dealing).deal()
    for fire in (stays, leaves):
        fire.move(RAISE + 5000)
    leaves.send(0, leaves.peers[0].leave())
    leaves.peers[0] = Peer.remembering(CRYPTO, leaves.peers[0].memory())
    assert table_view(leaves.peers[0])["is_in_showdown"]
    for fire in (stays, leaves):
        fire.call_down()
    played, left = (table_view(fire.peers[1])["last"] for fire in (stays, leaves))
    assert (left["gains"], left["is_void"], leaves.peers[0].seat) == (played["gains"], False, None)


@both_ways
def test_giving_up_a_showdown_costs_the_stake_and_sitting_again_is_a_rebuy_that_all_see(dealing):
    def rebought():
        players = table_view(fire.peers[1])["players"]
        return [player["name"] for player in players if player["has_rebought"]]

    fire = Fire(2, dealing).deal()
    fire.move(RAISE + 5000)
    leave_and_switch_off(fire, 0, fire.peers[0].give_up_showdown())
    assert (fire.chips(), rebought()) == ([0, 10_000], [])
    fire.asleep = set()
    fire.tick()
    fire.send(0, fire.peers[0].sit())
    assert (fire.chips(), rebought()) == ([5000, 10_000], ["P0"])
    fire.deal().move(FOLD)
    assert rebought() == []
    assert max(map(len, fire.heard)) <= wire.LARGEST_MESSAGE
