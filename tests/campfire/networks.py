"""Peers on a perfect link that a test can cut, and a cache of libsodium's answers for all."""

from collections import deque

from campfire import wire
from campfire.native import NativeSodium
from campfire.peer import Peer
from campfire.sodium import Crypto, digest
from campfire.table import Dealing
from engine.holdem.moves import CALL, CHECK

CRYPTO = Crypto(NativeSodium())


class Network:
    """A peer's index is its seat, as long as nobody has come or gone."""

    def __init__(self, players, dealing=Dealing.DEALER, seed=0):
        identities = [digest(bytes([seed, number])) for number in range(players)]
        self.identities = sorted(identities, key=CRYPTO.public_key)
        self.peers = [Peer(CRYPTO, each, f"P{n}") for n, each in enumerate(self.identities)]
        self.asleep = set()
        self.heard = []
        self.is_lost = lambda message: False
        self.send(0, self.peers[0].found(dealing))

    @property
    def awake(self):
        return [peer for number, peer in enumerate(self.peers) if number not in self.asleep]

    @property
    def hand(self):
        return self.awake[0].epoch.hand

    def send(self, sender, frames):
        queue = deque((sender, frame) for frame in frames)
        while queue:
            sender, frame = queue.popleft()
            if sender in self.asleep or self.is_lost(wire.decode(frame)):
                continue
            self.heard.append(frame)
            for number, peer in enumerate(self.peers):
                if number != sender and number not in self.asleep:
                    queue += [(number, answer) for answer in peer.hear(frame)]

    def tick(self, times=6):
        for _ in range(times):
            for peer in self.awake:
                self.send(self.peers.index(peer), peer.tick())

    def deal(self):
        for peer in self.awake:
            self.send(self.peers.index(peer), peer.get_ready())
        return self

    def move(self, *moves):
        for move in moves:
            [mover] = [peer for peer in self.awake if peer.is_on_turn]
            self.send(self.peers.index(mover), mover.move(move))

    def call_down(self, until=lambda: False):
        while not until() and any(peer.is_on_turn for peer in self.awake):
            self.move(CALL if self.hand.play.betting.to_call(self.hand.mover) else CHECK)

    def vote(self, voter, without):
        self.send(voter, self.peers[voter].go_on_without(without))

    def chips(self):
        """Everybody's, which every peer that is awake must agree on."""
        tables = [peer.epoch.table for peer in self.awake]
        assert all(table == tables[0] for table in tables)
        held = {player.key: player.chips for player in tables[0].seats + tables[0].absent}
        return [held[peer.key] for peer in self.peers]

    def signed(self, signer, message, said):
        text = said.text(self.peers[signer].epoch.table.anchor)
        return wire.encode(message._replace(signature=CRYPTO.sign(self.identities[signer], text)))

    def signed_move(self, signer, move, seat=None):
        hand = self.peers[signer].epoch.hand
        entry = hand.entry(hand.duties[0], wire.pack_move(move))
        entry = entry._replace(seat=signer if seat is None else seat)
        return self.signed(signer, entry, hand.statement(entry))

    def frames(self, kind):
        return [frame for frame in self.heard if wire.decode(frame).kind == kind]
