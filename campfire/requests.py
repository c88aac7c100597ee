"""The players' requests in one epoch: to join, to leave, to drop a seat, to switch dealing."""

from campfire.table import Dealing, Table
from campfire.wire import Kind, Message
from engine.errors import IllegalError

MOST_JOINERS = 16


class Requests:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._held: dict[tuple[Kind, int, bytes], Message] = {}

    def add(self, request: Message) -> None:
        if request.kind == Kind.JOIN and (
            request.seat or not self._table.may_join(request.body[:32])
        ):
            raise IllegalError("That player cannot join.")
        if request.kind == Kind.WITHOUT and request.body[0] >= len(self._table.seats):
            raise IllegalError("There is no such seat.")
        if not self.has(request):
            self._held[_subject(request)] = request
        for crowded_out in self.joiners()[MOST_JOINERS:]:
            del self._held[Kind.JOIN, 0, crowded_out]

    @property
    def is_crowded(self) -> bool:
        return len(self.joiners()) >= MOST_JOINERS

    def has(self, request: Message) -> bool:
        held = self._held.get(_subject(request))
        return held is not None and held.step >= request.step

    def all(self) -> list[Message]:
        return list(self._held.values())

    def joiners(self) -> list[bytes]:
        return sorted(request.body for request in self._of(Kind.JOIN))

    def leavers(self, step: int) -> set[int]:
        """A LEAVE counts only from the step that it names, so the leaver's last fold is applied."""
        return {request.seat for request in self._of(Kind.LEAVE) if request.step <= step}

    def against(self, seat: int, step: int) -> set[int]:
        """The seats that ask to go on without this one. A request lapses at the next step."""
        return {w.seat for w in self._of(Kind.WITHOUT) if (w.step, w.body[0]) == (step, seat)}

    def switchers(self) -> set[int]:
        return {request.seat for request in self._of(Kind.SWITCH)}

    def dealing(self) -> Dealing:
        is_carried = len(self.switchers()) >= self._table.majority
        return Dealing(self._table.dealing ^ is_carried)

    def _of(self, kind: Kind) -> list[Message]:
        return [request for request in self._held.values() if request.kind == kind]


def _subject(request: Message) -> tuple[Kind, int, bytes]:
    return request.kind, request.seat, request.body
