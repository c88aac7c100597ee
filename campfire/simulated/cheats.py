"""Peers that break the protocol in one way each, and otherwise keep to it."""

from campfire import wire
from campfire.dealing.deal import Duty
from campfire.dealing.dealer import CARDS
from campfire.hand import Hand
from campfire.peer import Peer
from campfire.wire import Kind
from engine.holdem.moves import FOLD


class Cheat(Peer):
    def side_messages(self) -> list[bytes]:
        """Extra frames that it sends on each tick, to only half of the others."""
        return []

    def withholds(self, frame: bytes) -> bool:
        """Whether it keeps this frame from the half that gets the side messages."""
        return False

    def _signed_move(self, hand: Hand, move: int) -> bytes:
        entry = hand.move_entry(move)
        return wire.encode(self._signed(entry, hand.statement(entry), hand.table))


class StacksTheDeck(Cheat):
    """As the dealer it changes a neighbour's card. In a blind shuffle it puts a card in twice."""

    def _contribution(self, hand: Hand, duty: Duty) -> bytes:
        body = super()._contribution(hand, duty)
        if duty.kind == Kind.HOLES:
            return body[:-1] + bytes([(body[-1] + 4) % CARDS])
        return body[:32] * 2 + body[64:] if duty.kind == Kind.SHUFFLE else body


class ForgesTheSender(Cheat):
    """Folds for whoever is on turn. The move is legal, and only the signature is wrong."""

    _forged_at = b""

    def hear(self, frame: bytes) -> list[bytes]:
        return super().hear(frame) + self._forgery()

    def side_messages(self) -> list[bytes]:
        self._forged_at = b""
        return self._forgery()

    def _forgery(self) -> list[bytes]:
        hand = self.epoch.hand if self.ledger else None
        if hand is None or hand.mover in (None, self.seat) or hand.head == self._forged_at:
            return []
        self._forged_at = hand.head
        return [self._signed_move(hand, FOLD)]


class TwoFaced(Cheat):
    """Signs two different first moves, and goes on telling half the table the second."""

    _both_moves: tuple[bytes, bytes] | None = None

    def move(self, move: int) -> list[bytes]:
        hand = self.epoch.hand
        frames = super().move(move)
        if hand and self._both_moves is None:
            other = next(each for each in hand.play.legal(hand.duties[0].seat) if each != move)
            self._both_moves = frames[0], self._signed_move(hand, other)
        return frames

    def side_messages(self) -> list[bytes]:
        return [self._both_moves[1]] if self._both_moves and self.seat is not None else []

    def withholds(self, frame: bytes) -> bool:
        return self._both_moves is not None and frame == self._both_moves[0]


CHEATS: dict[str, type[Cheat]] = {
    "stack-deck": StacksTheDeck,
    "forge-sender": ForgesTheSender,
    "two-faced": TwoFaced,
}
