import json
from random import Random

import pytest

from campfire import wire
from campfire.labels import label
from campfire.peer import Peer
from campfire.signing import statement
from campfire.table import Dealing
from campfire.view import table_view
from campfire.wire import LARGEST_MESSAGE, Kind, Message
from engine.errors import IllegalError, MalformedError
from engine.holdem.moves import CALL, FOLD, RAISE
from tests.campfire.networks import CRYPTO, Network


@pytest.fixture(scope="module")
def frames():
    """Real ones, from a hand of each kind."""
    found = []
    for dealing in Dealing:
        network = Network(3, dealing).deal()
        network.move(RAISE + 60, FOLD)
        network.tick()
        network.call_down()
        found += network.heard
    return found


def mangled(frame, chance):
    data = bytearray(frame)
    match chance.randrange(5):
        case 0:
            data[chance.randrange(min(len(data), 8))] = chance.randrange(256)
        case 1:
            data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        case 2:
            del data[chance.randrange(len(data)) :]
        case 3:
            data += chance.randbytes(chance.choice([1, 2, 32, 200]))
        case 4:
            data = chance.randbytes(chance.randrange(260))
    return bytes(data)


def test_the_payloads_have_the_documented_sizes(frames):
    sizes = {(label(f)["kind"], len(f) - label(f)["signature"], len(f)) for f in frames}
    assert sizes >= {("commitment", 35, 99), ("fold", 6, 70), ("flop", 8, 72), ("raise", 8, 72)}


def test_a_fold_is_these_bytes():
    fold = Message(Kind.MOVE, 2, 0x0102, 0x0304, body=wire.pack_move(FOLD), signature=bytes(64))
    assert wire.encode(fold)[:6].hex() == "6a0102030400"
    assert wire.pack_move(RAISE + 300).hex() == "80012c"


def test_the_encoder_refuses_what_the_radio_cannot_carry():
    with pytest.raises(MalformedError, match="3 to 233 bytes, not 262"):
        wire.encode(Message(Kind.SHUFFLE, body=bytes(192), signature=bytes(64)))
    with pytest.raises(MalformedError, match="cannot carry"):
        wire.encode(Message(Kind.COMMITMENT, step=1, body=bytes(32), signature=bytes(64)))
    with pytest.raises(IllegalError):
        wire.pack_move(RAISE + 2**23)
    with pytest.raises(MalformedError, match="1 to 24 bytes"):
        Peer(CRYPTO, bytes(32), "é" * 13)


def test_the_decoder_refuses_or_gives_back_exactly_what_it_read(frames):
    chance, decoded = Random(1), 0
    for _ in range(20_000):
        frame = mangled(chance.choice(frames), chance)
        label(frame)
        try:
            message = wire.decode(frame)
        except MalformedError:
            continue
        decoded += 1
        assert wire.encode(message) == frame
        assert len(frame) <= LARGEST_MESSAGE
    assert 2000 < decoded < 18_000


@pytest.mark.parametrize("dealing", Dealing)
def test_noise_between_every_move_changes_nothing(frames, dealing):
    quiet, noisy, chance = Network(3, dealing, 1).deal(), Network(3, dealing, 1).deal(), Random(2)

    def make_noise():
        for _ in range(150):
            noise = mangled(chance.choice(chance.choice([frames, noisy.heard])), chance)
            noisy.peers[1].hear(noise)

    quiet.call_down()
    noisy.call_down(until=make_noise)
    assert noisy.chips() == quiet.chips() != [5000] * 3
    assert not noisy.peers[1].ledger.known_cheats()


@pytest.mark.parametrize("dealing", Dealing)
def test_well_signed_nonsense_from_one_player_breaks_and_frames_nobody(dealing):
    chance = Random(3)
    for seed in range(6):
        network = Network(3, dealing, seed % 2)
        network.asleep = {0}
        network.deal()
        hand = network.hand
        for _ in range(40):
            hand = network.hand or hand
            for (seat, part), size in hand.slots.items():
                if seat == 0 and hand.table == network.peers[0].epoch.table:
                    body = chance.randbytes(size) if size else bytes([chance.choice([CALL, 1, 9])])
                    if hand.duties[0].kind == Kind.BOARD:
                        body = bytes(chance.randrange(56) for _ in body)
                    entry = hand.entry(hand.duties[0], body, part)._replace(seat=0)
                    network.send(None, [network.signed(0, entry, hand.statement(entry))])
            network.call_down()
            if seed % 3 == 0:
                kind = chance.choice([Kind.PROPOSE, Kind.ACCEPT, Kind.WITHOUT])
                body = chance.randbytes(1 if kind == Kind.WITHOUT else 18)
                vote = Message(kind, 0, hand.table.epoch, chance.randrange(3), body=body)
                network.send(None, [network.signed(0, vote, statement(vote))])
        for peer in network.awake:
            json.dumps(table_view(peer))
            assert peer.ledger.known_cheats() == {network.peers[0].key}
        assert network.chips() == [0, 7500, 7500]
