"""Agreeing on an epoch's ending, with no leader and no clock.

In a ballot each seat proposes once. A seat that sees a majority for one ending accepts it, and a
majority of acceptances in one ballot is final. From then on nothing else can win a ballot: any
majority includes a seat that accepted, and such a seat proposes only the latest winner.
"""

from collections import Counter

from campfire.wire import Kind, Message

PLAY_ON = b""
"""A proposal to keep playing. When it wins, older proposals can never be used."""
MOST_VOTES = 1024
"""Kept for each seat."""
LEAVE_BALLOT = 0xFFFF
"""The ballot reserved for leaving a table of two (see leaving.py). It has no proposals."""
LAST_BALLOT = LEAVE_BALLOT - 1


class Ballots:
    """The votes of one epoch. Here two of three seats propose one ending, so seat 2 accepts it:

    >>> ballots = Ballots(majority=2)
    >>> for seat in (0, 1):
    ...     ballots.add(Message(Kind.PROPOSE, seat, body=b"ending"))
    >>> ballots.next_vote(2, wanted=None)
    (<Kind.ACCEPT: 16>, 0, b'ending')
    """

    def __init__(self, majority: int) -> None:
        self._majority = majority
        self._votes: dict[tuple[Kind, int], dict[int, Message]] = {}
        self._cast: Counter[int] = Counter()
        self._open = 0
        """A ballot opens when a majority has proposed in the one before, so nobody runs ahead."""
        self._won = -1
        self.leader = PLAY_ON
        """The winner of the latest ballot that had one."""
        self.certificate: list[Message] = []

    def add(self, vote: Message) -> None:
        earlier = self._in(vote.kind, vote.step)
        # A seat that has used up its votes still counts where it agrees with another, or it could
        # sign a certificate that some peers would never be able to read.
        agrees = any(each.body == vote.body for each in earlier.values())
        if vote.seat in earlier or (self._cast[vote.seat] >= MOST_VOTES and not agrees):
            return
        self._cast[vote.seat] += 1
        votes = self._votes.setdefault((vote.kind, vote.step), {})
        votes[vote.seat] = vote
        alike = [each for each in votes.values() if each.body == vote.body]
        if vote.kind == Kind.ACCEPT:
            if len(alike) >= self._majority and not self.certificate:
                self.certificate = alike
            return
        if len(votes) >= self._majority:
            self._open = min(max(self._open, vote.step + 1), LAST_BALLOT)
        if len(alike) >= self._majority and vote.step > self._won:
            self._won, self.leader = vote.step, vote.body

    def next_vote(self, seat: int, wanted: bytes | None) -> tuple[Kind, int, bytes] | None:
        """What this seat should sign now, if anything: a kind, a ballot and an ending."""
        if self._cast[seat] >= MOST_VOTES:
            return None
        if self.leader != PLAY_ON:
            wanted = self.leader
            has_strayed = any(
                vote.step > self._won and vote.body != wanted for vote in self.proposed_by(seat)
            )
            if not has_strayed and seat not in self._in(Kind.ACCEPT, self._won):
                return Kind.ACCEPT, self._won, wanted
        if wanted is None:
            return None
        own = self._in(Kind.PROPOSE, self._latest).get(seat)
        if own is None:
            is_behind = self._is_worth_joining(self._latest - 1, seat, wanted)
            return Kind.PROPOSE, self._latest - is_behind, wanted
        if own.body != wanted and self._latest < self._open:
            return Kind.PROPOSE, self._open, wanted
        return None

    def binds(self, seat: int) -> bool:
        """Whether the seat must pause play, because an ending that it voted on may still win.

        If it played meanwhile, a cheat could hold back the deciding vote, look at the cards, and
        only then choose whether they count.
        """
        return self.leader != PLAY_ON or any(
            vote.step > self._won for vote in self.proposed_by(seat)
        )

    def proposed_by(self, seat: int) -> list[Message]:
        return self._cast_by(seat, Kind.PROPOSE)

    def accepted_by(self, seat: int) -> dict[int, bytes]:
        """The endings, by ballot."""
        return {vote.step: vote.body for vote in self._cast_by(seat, Kind.ACCEPT)}

    def proposals(self) -> list[bytes]:
        return [vote.body for vote in self._in(Kind.PROPOSE, self._latest).values()]

    def votes(self) -> list[Message]:
        return [vote for votes in self._votes.values() for vote in votes.values()]

    def news(self) -> list[Message]:
        """The votes that can still matter."""
        ballots = (self._won, self._open - 1, self._open, LEAVE_BALLOT)
        return [vote for vote in self.votes() if vote.step in ballots]

    def _is_worth_joining(self, ballot: int, seat: int, wanted: bytes) -> bool:
        """Whether `wanted` has support in the last ballot but one, which nothing has won yet.

        If seats always went to the latest, a cheat could keep each of them in a different ballot.
        """
        votes = self._in(Kind.PROPOSE, ballot)
        support = sum(vote.body == wanted for vote in votes.values())
        is_undecided = ballot == self._open - 1 and ballot > self._won
        return is_undecided and seat not in votes and support > 0

    def _cast_by(self, seat: int, kind: Kind) -> list[Message]:
        return [v[seat] for (each, _), v in self._votes.items() if each == kind and seat in v]

    @property
    def _latest(self) -> int:
        return self._open if self._in(Kind.PROPOSE, self._open) else max(self._open - 1, 0)

    def _in(self, kind: Kind, ballot: int) -> dict[int, Message]:
        return self._votes.get((kind, ballot), {})
