"""Slows a peer's proposals, so that a cheat who keeps opening ballots cannot use up its votes."""

from campfire.ballots import PLAY_ON, Ballots

FREE_PROPOSALS = 32
"""How many proposals of each sort go out with no wait, in an epoch. Honest seats need few."""
TICKS_ADDED = 2
"""Each further proposal waits this much longer than the one before."""


class ProposalThrottle:
    """Endings and "play on" are counted apart, so answering a flood never delays a real ending."""

    def __init__(self) -> None:
        self._proposed_at = {True: 0, False: 0}

    def admit(self, ballots: Ballots, seat: int, body: bytes, now: int) -> bool:
        """Says whether the seat may propose this at tick `now`, and if so notes that it has."""
        plays_on = body == PLAY_ON
        made = sum((each.body == PLAY_ON) == plays_on for each in ballots.proposed_by(seat))
        if now - self._proposed_at[plays_on] < TICKS_ADDED * (made + 1 - FREE_PROPOSALS):
            return False
        self._proposed_at[plays_on] = now
        return True
