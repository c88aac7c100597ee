"""A simulated person with a phone: the decisions that the protocol leaves to people."""

from collections.abc import Callable
from random import Random

from campfire import bots
from campfire.hand import Hand
from campfire.peer import Peer
from campfire.simulated.cheats import Cheat
from campfire.simulated.radio import Radio
from engine.holdem.moves import CALL, CHECK, FOLD, RAISE

TICK = 4.0
"""Seconds between ticks: about one round trip on the radio."""
PATIENCE = 40
"""Ticks of somebody's silence, before voting to go on without them."""


class SimulatedPlayer:
    def __init__(
        self, peer: Peer, radio: Radio, chance: Random, wants_a_hand: Callable[[Peer], bool]
    ) -> None:
        self.peer = peer
        self.is_awake = True
        """A locked or departed phone neither hears nor speaks."""
        self.choose: Callable[[Hand], int] = self._choose_with_care
        self._radio = radio
        self._chance = chance
        self._wants_a_hand = wants_a_hand
        self._number = len(radio.listeners)
        self._ticks_unchecked = 0
        radio.listeners.append(self._hear)
        radio.later(chance.uniform(0, TICK), self._tick)

    def send(self, frames: list[bytes]) -> None:
        for frame in frames:
            if isinstance(self.peer, Cheat) and self.peer.withholds(frame):
                self._radio.send(self._number, frame, self._others()[1::2] or self._others())
                self._send_side_messages(self.peer)
            else:
                self._radio.send(self._number, frame)

    def _others(self) -> list[int]:
        return [each for each in range(len(self._radio.listeners)) if each != self._number]

    def _send_side_messages(self, cheat: Cheat) -> None:
        for frame in cheat.side_messages():
            self._radio.send(self._number, frame, self._others()[::2])

    def _hear(self, frame: bytes) -> None:
        if self.is_awake:
            self.send(self.peer.hear(frame))
            self._play()

    def _tick(self) -> None:
        self._radio.later(TICK, self._tick)
        peer = self.peer
        if not self.is_awake:
            return
        self.send(peer.tick())
        if isinstance(peer, Cheat):
            self._send_side_messages(peer)
        if peer.seat is None:
            return
        self._ticks_unchecked = self._ticks_unchecked + 1 if peer.unchecked() else 0
        if not 0 < self._ticks_unchecked < PATIENCE and self._wants_a_hand(peer):
            self.send(peer.get_ready())
        epoch = peer.epoch
        for seat in sorted(epoch.awaited()):
            is_silent = peer.silence(epoch.table.seats[seat].key) > PATIENCE
            if is_silent and peer.epoch is epoch and peer.seat is not None:
                self.send(peer.go_on_without(seat))
        self._play()

    def _play(self) -> None:
        while self.peer.is_on_turn and (hand := self.peer.epoch.hand):
            self.send(self.peer.move(self.choose(hand)))

    def _choose_with_care(self, hand: Hand) -> int:
        """The easy bot, but keeping most of its stack back, so that a long run needs no rebuy."""
        move = bots.choose(self.peer, hand, "easy", self._chance.getrandbits(32))
        seat, betting = hand.duties[0].seat, hand.play.betting
        owed, budget = betting.to_call(seat), hand.table.seats[seat].chips // 20 - hand.stake(seat)
        if move >= RAISE and move - RAISE > budget:
            move = CALL if owed else CHECK
        return FOLD if move == CALL and owed > max(budget, betting.stakes.min_bet) else move
