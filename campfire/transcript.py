"""One hand's signed entries, put in order however they arrive."""

from collections import deque
from collections.abc import Callable

from campfire.backlog import Backlog
from campfire.hand import IN_HISTORY, Hand, Slot
from campfire.signing import SignatureLog
from campfire.wire import HISTORY_BYTES, Kind, Message
from engine.errors import IllegalError

MOST_EARLY = 1024
MOST_HISTORIES = 4


class Transcript:
    """The Hand at every step so far, with the signed entries that led from each to the next."""

    def __init__(
        self, hand: Hand, signature_log: SignatureLog, retry: Callable[[Message], None]
    ) -> None:
        """`retry` is given each entry that came early, when its step has come."""
        self._hands = [hand]
        self._signed: list[dict[Slot, Message]] = [{}]
        self._signature_log = signature_log
        self._retry = retry
        self._early = Backlog(MOST_EARLY)
        self._histories: deque[bytes] = deque(maxlen=MOST_HISTORIES)

    @property
    def now(self) -> Hand:
        return self._hands[-1]

    def missing(self) -> list[Slot]:
        return [slot for slot in self.now.slots if slot not in self._signed[-1]]

    def head_at(self, step: int) -> bytes:
        return self._hands[step].head

    def entries(self) -> list[Message]:
        return [entry for step in self._signed for entry in step.values()]

    def hear(self, message: Message) -> None:
        if message.kind == Kind.HISTORY:
            if message.body not in self._histories:
                self._histories.append(message.body)
        elif message.step > self.now.step:
            self._early.add(message)
        else:
            self._admit(message)

    def advance(self) -> None:
        while steps := self._signed_step() or self._told_steps():
            self._hands += steps
            self._signed += [{} for _ in steps]
            for entry in self._early.take(lambda each: each.step <= self.now.step):
                self._retry(entry)

    def history(self) -> list[Message]:
        told = self.now.history[:HISTORY_BYTES]
        return [Message(Kind.HISTORY, epoch=self.now.table.epoch, body=told)] if told else []

    def since(self, step: int, held: int) -> tuple[list[Message], list[Message]]:
        """For a peer at `step` with the slots in the mask `held`: what it needs now, and later.

        Later moves are told in one history, and only each mover's latest signature follows.
        """
        slots = enumerate(self._hands[step].slots)
        wanted = [slot for index, slot in slots if not held >> index & 1]
        needed = [entry for slot, entry in self._signed[step].items() if slot in wanted]
        later, latest = [], {}
        for entry in self.entries():
            length = len(self._hands[entry.step].history) + len(entry.body)
            if entry.step > step and entry.kind in IN_HISTORY and length <= HISTORY_BYTES:
                latest[entry.seat] = entry
            elif entry.step > step:
                later.append(entry)
        has_news = self._hands[step].history != self.now.history
        return needed + (self.history() if has_news else []) + list(latest.values()), later

    def _admit(self, entry: Message) -> None:
        hand, signed, slot = self._hands[entry.step], self._signed[entry.step], _slot(entry)
        if signed.get(slot) == entry:
            return
        said = hand.statement(entry)
        self._signature_log.check(said)
        if not hand.allows(entry):
            raise IllegalError("It is out of turn, or against the rules.")
        self._signature_log.note(said)
        if hand is self.now or self._hands[entry.step + 1].taken[slot] == entry.body:
            signed.setdefault(slot, entry)

    def _signed_step(self) -> list[Hand]:
        return [self.now.after(self._signed[-1])] if self.now.slots and not self.missing() else []

    def _told_steps(self) -> list[Hand]:
        """The steps that a history gives, as far as each mover has since signed."""
        for history in self._histories:
            hand, steps = self.now, []
            unsigned: set[int] = set()
            while hand.slots and history.startswith(self.now.history):
                entries = self._waiting_for(hand)
                if len(entries) == len(hand.slots):
                    unsigned -= {seat for seat, _ in entries}
                elif told := hand.told_by(history):
                    entries = {_slot(told): told}
                    unsigned.add(told.seat)
                else:
                    break
                hand = hand.after(entries)
                steps.append(hand)
                if not unsigned:
                    return steps
        return []

    def _waiting_for(self, hand: Hand) -> dict[Slot, Message]:
        return {
            _slot(entry): entry
            for entry in self._early
            if entry.step == hand.step
            and hand.allows(entry)
            and self._signature_log.is_genuine(hand.statement(entry))
        }


def _slot(entry: Message) -> Slot:
    return entry.seat, entry.part
