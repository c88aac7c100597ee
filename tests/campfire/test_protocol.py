"""The protocol's promises, one at a time, on a link that loses only what the test says."""

import json

import pytest

from campfire import wire
from campfire.ballots import PLAY_ON
from campfire.labels import label
from campfire.ledger import KEPT_EPOCHS
from campfire.peer import Peer
from campfire.signing import statement
from campfire.sodium import digest
from campfire.table import Dealing, Ending, Outcome
from campfire.view import table_view
from campfire.wire import HISTORY_BYTES, Kind, Message
from engine.errors import IllegalError
from engine.fairdeal import fair_shuffler
from engine.holdem.moves import CALL, CHECK, FOLD, RAISE
from engine.pack import STANDARD_PACK
from tests.campfire.networks import CRYPTO, Network

both_ways = pytest.mark.parametrize("dealing", Dealing)


def verdict(peer):
    return table_view(peer)["last"]["check"]["verdict"]


def test_seats_go_by_key_and_the_button_by_hand_number():
    network = Network(3)
    for button in (0, 1, 2, 0):
        network.deal()
        assert [peer.seat for peer in network.peers] == [0, 1, 2]
        assert [peer.is_on_turn for peer in network.peers] == [seat == button for seat in range(3)]
        assert wire.decode(network.frames(Kind.HOLES)[-1]).seat == button
        network.move(FOLD, FOLD)
    assert network.chips() == [5000, 4990, 5010]


def test_the_dealers_deck_is_the_sites_fair_deal():
    network = Network(3).deal()
    held = [peer.holes(network.hand) for peer in network.peers]
    network.call_down()
    [secret], seeds = (
        [wire.decode(f) for f in network.frames(k)] for k in (Kind.REVEAL, Kind.SEED)
    )
    pack = list(range(52))
    fair_shuffler(secret.body.hex(), [seed.body.hex() for seed in sorted(seeds)], 1).shuffle(pack)
    assert held == [[pack[-3], pack[-6]], [pack[-1], pack[-4]], [pack[-2], pack[-5]]]


def test_a_legal_move_in_another_players_name_is_dropped():
    network = Network(3).deal()
    step = network.hand.step
    network.send(1, [network.signed_move(1, FOLD, seat=0)])
    assert (network.hand.step, network.peers[2].dropped) == (step, {"forged": 1})
    network.send(0, [network.signed_move(0, FOLD)])
    assert network.peers[2].epoch.step == step + 1


def test_a_replayed_move_is_dropped_in_this_hand_and_in_later_ones():
    network = Network(2).deal()
    network.move(CALL, CHECK)
    check = wire.decode(network.frames(Kind.MOVE)[-1])
    step = network.hand.step
    assert network.hand.allows(check._replace(step=step))
    network.send(None, [wire.encode(check), wire.encode(check._replace(step=step))])
    assert network.hand.step == step
    network.call_down()
    for _ in range(2):
        network.deal()
        if network.hand.table.hand == 2:
            network.move(FOLD)
    network.move(CALL)
    again = check._replace(epoch=network.hand.table.epoch)
    assert network.hand.step == again.step
    assert network.hand.allows(again)
    network.send(None, [wire.encode(check), wire.encode(again)])
    assert (network.hand.step, network.peers[0].dropped) == (again.step, {"forged": 2})


@pytest.mark.parametrize(
    ("seat", "move"), [(1, FOLD), (0, CHECK), (0, RAISE + 21), (0, RAISE + 5001)]
)
def test_each_peer_rejects_a_bad_move_by_itself(seat, move):
    network = Network(3).deal()
    step = network.hand.step
    network.send(seat, [network.signed_move(seat, move)])
    assert (network.peers[2].epoch.step, network.peers[2].dropped) == (step, {"illegal": 1})
    with pytest.raises(IllegalError):
        network.peers[seat].move(move)


def test_two_stories_are_named_even_to_a_peer_that_heard_only_one():
    network = Network(4).deal()
    for listener, move in ((0, CALL), (1, RAISE + 100), (2, CALL)):
        network.peers[listener].hear(network.signed_move(3, move))
    network.asleep = {3}
    network.tick()
    assert [peer.ledger.known_cheats() for peer in network.awake] == [{network.peers[3].key}] * 3
    assert network.chips() == [6667, 6667, 6666, 0]
    assert verdict(network.peers[2]) == "two-faced"
    network.asleep = set()
    network.tick()
    assert network.peers[3].seat is None


def test_a_second_story_is_proved_even_if_it_was_never_signed_at_its_own_step():
    network = Network(3).deal()
    network.move(CALL, CALL, CHECK, RAISE + 20, CALL)
    # The dealer either folds or calls, and then turns a card. Only the card is signed for seat 2.
    twin = Peer.remembering(CRYPTO, network.peers[0].memory())
    _, card = twin.move(FOLD)
    for frame in (wire.encode(*twin.epoch.transcript.history()), card):
        network.peers[2].hear(frame)
    assert network.peers[2].epoch.hand.head == twin.epoch.hand.head
    network.peers[1].hear(network.peers[0].move(CALL)[0])
    network.asleep = {0}
    network.tick()
    assert network.chips() == [0, 7500, 7500]


def test_nobody_can_be_framed_with_their_own_honest_signatures():
    network = Network(3, Dealing.BLIND).deal()
    network.call_down(until=lambda: len(network.hand.play.board) == 5)
    epoch = network.peers[0].epoch
    for said in epoch.signature_log.statements():
        variants = [said, said._replace(digest=digest(b"")), said._replace(record=b"\0" * 9)]
        network.send(0, [wire.encode(each.exhibit(epoch.table.epoch)) for each in variants])
    assert not network.peers[1].ledger.known_cheats()
    assert network.peers[1].dropped == {"forged": 2 * len(epoch.signature_log.statements())}


def test_a_history_counts_only_once_each_movers_latest_signature_has_followed():
    network = Network(4).deal()
    network.move(FOLD)
    sleeper, step = network.peers[3], network.hand.step
    network.asleep = {3}
    network.move(CALL, CALL, CHECK, RAISE + 20, RAISE + 60, CALL, CALL, CHECK, CHECK)
    sleeper.tick()
    [status] = sleeper.tick()
    answer = next(filter(None, (network.peers[0].hear(status) for _ in range(50))))
    [history] = [frame for frame in answer if wire.decode(frame).kind == Kind.HISTORY]
    # A byte for each card and plain move, and three for a raise.
    assert len(history) == 3 + 4 + 8 + 2 * 3
    *others, last = answer[answer.index(history) + 1 :]
    assert len(others) == 2
    for frame in (history, *others):
        sleeper.hear(frame)
    assert sleeper.epoch.step == step
    sleeper.hear(last)
    assert sleeper.epoch.hand.head == network.hand.head


def test_a_false_history_is_never_believed():
    network = Network(4).deal()
    network.move(FOLD)
    sleeper, step = network.peers[3], network.hand.step
    network.asleep = {3}
    network.move(CALL, CALL, CHECK, CHECK, CHECK, CHECK)
    lie = network.hand.history.replace(bytes([CHECK]), bytes([FOLD]), 1)
    sleeper.hear(wire.encode(Message(Kind.HISTORY, epoch=network.hand.table.epoch, body=lie)))
    for frame in network.frames(Kind.MOVE)[-3:]:
        sleeper.hear(frame)
    assert sleeper.epoch.step == step


def test_a_freak_hand_catches_up_move_by_move_past_one_history():
    network = Network(3).deal()
    network.move(FOLD)
    network.asleep = {0}
    network.move(*(RAISE + 20 * raises for raises in range(2, 72)))
    assert len(network.hand.history) > HISTORY_BYTES
    network.asleep = set()
    network.tick(12)
    assert network.peers[0].epoch.hand.head == network.peers[1].epoch.hand.head
    assert max(map(len, network.frames(Kind.HISTORY))) == 3 + HISTORY_BYTES
    network.call_down()
    assert sorted(network.chips()) == [3580, 5000, 6420]


def test_simultaneous_entries_go_in_by_seat_however_they_arrive():
    heads = set()
    for order in ((0, 1, 2), (2, 1, 0), (1, 2, 0)):
        network = Network(3, Dealing.BLIND)
        for seat in order:
            network.send(seat, network.peers[seat].get_ready())
        assert [wire.decode(f).seat for f in network.frames(Kind.COMMITMENT)] == list(order)
        heads.add(network.hand.head)
    assert len(heads) == 1


@both_ways
def test_nothing_happens_without_a_majority_and_then_the_leavers_stake_is_shared(dealing):
    network = Network(3, dealing).deal()
    network.move(RAISE + 101, CALL, CALL)
    network.asleep = {0}
    network.call_down()
    network.tick(60)
    network.vote(1, without=0)
    network.tick()
    assert network.hand.table.hand == 1
    network.vote(2, without=0)
    assert network.chips() == [4899, 5051, 5050]
    assert verdict(network.peers[1]) == "unrevealed"

    network.deal()
    assert (network.hand.table.hand, len(network.hand.table.seats)) == (2, 2)
    network.asleep = set()
    network.tick()
    assert network.peers[0].seat is None
    network.move(FOLD)
    assert (network.peers[0].seat, network.chips()[0]) == (0, 4899)


def test_a_vote_lapses_when_the_player_comes_back_and_moves():
    network = Network(3).deal()
    network.vote(1, without=0)
    network.move(CALL, CALL, CHECK, CHECK, CHECK)
    network.vote(2, without=0)
    assert network.peers[0].is_on_turn
    with pytest.raises(IllegalError):
        network.vote(0, without=1)


@both_ways
def test_withholding_the_reveal_is_no_way_out_of_a_bad_hand(dealing):
    network = Network(3, dealing).deal()
    network.is_lost = lambda message: (message.kind, message.seat) == (Kind.REVEAL, 0)
    network.move(RAISE + 1000)
    network.call_down()
    network.asleep = {0}
    network.vote(1, without=0)
    network.vote(2, without=0)
    assert network.chips() == [4000, 5500, 5500]


def test_whoever_folds_a_blind_hand_may_walk_away_and_is_still_audited():
    network = Network(4, Dealing.BLIND).deal()
    held = [STANDARD_PACK.spell(peer.holes(network.hand)) for peer in network.peers]
    network.move(FOLD)
    network.asleep = {3}
    network.move(CALL, CALL, CHECK, FOLD)
    network.call_down()
    check = table_view(network.peers[0])["last"]["check"]
    assert (check["verdict"], check["dealt"], network.chips()[3]) == ("pass", held, 5000)
    assert sorted(wire.decode(frame).seat for frame in network.frames(Kind.REVEAL)) == [0, 2]


@both_ways
def test_leaving_takes_no_vote_and_keeps_the_chips(dealing):
    network = Network(3, dealing).deal()
    network.move(CALL)
    network.send(1, network.peers[1].leave())
    network.call_down()
    assert (network.peers[1].seat, network.chips()[1], network.peers[0].ledger.void_hands) == (
        None,
        4990,
        0,
    )
    network.send(1, network.peers[1].sit())
    assert (network.peers[1].seat, network.chips()[1]) == (1, 4990)


def test_a_newcomer_waits_for_the_hand_to_end_and_a_ninth_for_a_seat():
    network = Network(7).deal()
    for number in (7, 8):
        network.peers.append(Peer(CRYPTO, digest(b"late", bytes([number])), f"P{number}"))
    network.tick()
    assert [peer.seat for peer in network.peers[7:]] == [None, None]
    network.move(*[FOLD] * 6)
    assert sorted(peer.seat is None for peer in network.peers) == [False] * 8 + [True]
    network.send(0, network.peers[0].leave())
    assert [peer.seat is None for peer in network.peers] == [True] + [False] * 8


def test_a_latecomer_follows_the_certificates_from_the_founding():
    network = Network(2)
    for _ in range(KEPT_EPOCHS + 5):
        network.deal().move(FOLD)
    network.peers.append(Peer(CRYPTO, digest(b"late"), "P0"))
    network.tick(9)
    assert network.chips() == [4990, 5010, 5000]
    assert len({player["name"] for player in table_view(network.peers[0])["players"]}) == 3


def test_the_dealing_changes_by_majority():
    network = Network(3, Dealing.BLIND)
    for seat, expected in ((0, Dealing.BLIND), (1, Dealing.DEALER)):
        network.send(seat, network.peers[seat].ask_for(Dealing.DEALER))
        assert network.peers[2].epoch.table.dealing == expected


@both_ways
def test_all_in_hands_run_out_and_the_broke_start_again(dealing):
    network = Network(3, dealing, seed=1).deal()
    network.move(RAISE + 5000, CALL, CALL)
    assert sorted(network.chips()) == [5000, 5000, 15_000]
    network.deal()
    network.move(RAISE + 5000)
    network.call_down()
    assert sum(network.chips()) == 5000 * (3 + network.peers[0].epoch.table.rebuys)


@both_ways
def test_a_reload_at_any_point_loses_nothing_and_tells_no_second_story(dealing):
    steady, jumpy = Network(3, dealing).deal(), Network(3, dealing).deal()

    def reload():
        memories = [json.loads(json.dumps(peer.memory())) for peer in jumpy.peers]
        jumpy.peers = [Peer.remembering(CRYPTO, memory) for memory in memories]
        jumpy.tick(1)

    steady.call_down()
    jumpy.call_down(until=reload)
    assert jumpy.chips() == steady.chips()
    assert table_view(jumpy.peers[1])["last"] == table_view(steady.peers[1])["last"]


def test_a_peer_that_missed_the_reveal_still_checks_the_hand():
    network = Network(3).deal()
    network.move(CALL, FOLD)
    network.asleep = {1}
    network.call_down()
    for frame in network.frames(Kind.ACCEPT):
        network.peers[1].hear(frame)
    assert verdict(network.peers[1]) == "waiting"
    network.asleep = set()
    network.tick()
    assert verdict(network.peers[1]) == "pass"


@pytest.mark.parametrize(
    ("signers", "stacks", "believed"),
    [
        ((1,), (0, 15_000, 0), False),
        ((1, 2), (0, 99_000, 0), False),
        ((1, 2), (1, 14_998, 1), True),
    ],
)
def test_only_a_majority_moves_chips_and_the_check_says_if_it_lied(signers, stacks, believed):
    network = Network(3).deal()
    network.is_lost = lambda message: message.kind == Kind.PROPOSE
    network.call_down()
    none, victim = frozenset(), network.peers[0]
    ending = Ending(network.hand.step, Outcome.PLAYED, Dealing.DEALER, none, none, stacks, b"")
    for seat in signers * 2:
        vote = Message(Kind.ACCEPT, seat, network.peers[1].epoch.table.epoch, body=ending.pack())
        victim.hear(network.signed(seat, vote, statement(vote)))
    assert (victim.epoch.table.hand, verdict(victim)) == (
        (2, "overruled") if believed else (1, "pass")
    )


def propose(network, seat, ballot, ending):
    vote = Message(Kind.PROPOSE, seat, network.hand.table.epoch, ballot, body=ending)
    return network.signed(seat, vote, statement(vote))


def leave(network, seat, step):
    request = Message(Kind.LEAVE, seat, network.hand.table.epoch, step)
    return network.signed(seat, request, statement(request))


@both_ways
def test_heads_up_nobody_sees_a_card_while_they_could_still_call_the_hand_off(dealing):
    """The cheat says that it leaves, holds back its own proposal, and deals all the same."""
    network = Network(2, dealing)
    network.is_lost = lambda message: message.kind == Kind.PROPOSE
    network.send(0, network.peers[0].get_ready())
    network.send(0, [leave(network, 0, 0), leave(network, 0, 999)])
    network.deal()
    assert network.frames(Kind.COMMITMENT)
    assert not network.hand.has_begun


def test_nobody_bets_while_a_cheat_could_still_go_back_to_an_earlier_ending():
    network = Network(3).deal()
    network.move(FOLD, RAISE + 40)
    network.asleep, honest = {0}, network.peers[1]
    honest.hear(leave(network, 2, network.hand.step))
    honest.hear(network.signed_move(2, RAISE + 80))
    assert (honest.epoch.hand.mover, honest.is_on_turn) == (1, False)
    for ballot in (0, 1):
        honest.hear(propose(network, 2, ballot, PLAY_ON))
    assert honest.is_on_turn


def test_a_decoy_in_the_next_ballot_does_not_keep_an_earlier_ending_alive():
    network = Network(3).deal()
    network.asleep, none = {0}, frozenset()
    network.peers[1].hear(leave(network, 0, network.hand.step))
    [void] = network.peers[1].epoch.ballots.proposals()
    network.peers[1].hear(network.signed_move(0, CALL))
    decoy = Ending(999, Outcome.PLAYED, Dealing.DEALER, none, none, (5000,) * 3, b"").pack()
    network.send(None, [network.signed_move(0, CALL), propose(network, 0, 1, decoy)])
    network.send(1, [propose(network, 1, 0, void)])
    network.send(None, [propose(network, 0, 0, void)])
    assert (network.hand.table.hand, network.peers[1].is_on_turn) == (1, True)


def test_the_check_says_if_a_majority_struck_out_a_hand_that_was_played():
    network = Network(3).deal()
    network.is_lost = lambda message: message.kind == Kind.PROPOSE
    network.call_down()
    none, victim = frozenset(), network.peers[0]
    ending = Ending(0, Outcome.NO_HAND, Dealing.DEALER, none, none, (5000,) * 3, b"")
    for seat in (1, 2):
        vote = Message(Kind.ACCEPT, seat, network.peers[1].epoch.table.epoch, body=ending.pack())
        victim.hear(network.signed(seat, vote, statement(vote)))
    assert verdict(victim) == "overruled"


@both_ways
def test_no_view_and_no_label_has_a_card_that_its_viewer_may_not_see(dealing):
    network = Network(4, dealing).deal()
    held = [set(STANDARD_PACK.spell(peer.holes(network.hand))) for peer in network.peers]
    assert len(set().union(*held)) == 8
    looks = []

    def look():
        if not network.hand.has_begun:
            return
        board = set(STANDARD_PACK.spell(network.hand.play.board))
        assert cards_in([label(frame) for frame in network.heard]) <= board
        for seat, peer in enumerate(network.peers):
            assert cards_in(table_view(peer)) == held[seat] | board
        looks.append(len(board))

    network.move(FOLD)
    network.call_down(until=look)
    assert set(looks) == {0, 3, 4, 5}


def cards_in(value):
    return set(json.dumps(value).replace('"', " ").split()) & set(STANDARD_PACK.names)


@both_ways
def test_hole_cards_open_only_to_their_owners_secret(dealing):
    opened = 0
    for seed in range(4):
        network = Network(3, dealing, seed).deal()
        hand, spy = network.hand, network.peers[1]
        secret = digest(network.identities[1], b"secret", hand.table.anchor)
        assert hand.deal.holes(1, hand.said, secret) == spy.holes(hand)
        opened += hand.deal.holes(2, hand.said, secret) == network.peers[2].holes(hand)
    assert opened == 0
