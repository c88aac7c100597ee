"""The main pot and side pots. They are worked out from what each seat put in, and never stored."""

from __future__ import annotations


class Pot:
    def __init__(self, amount: int, contenders: list[int]) -> None:
        self.amount = amount
        self.contenders = contenders
        """The seats that can win it, starting from the left of the button."""


class Award:
    """A pot and where it went. Odd chips go one each to the first winners."""

    def __init__(self, pot: Pot, winners: list[int]) -> None:
        self.pot = pot
        self.winners = winners
        share, odd = divmod(pot.amount, len(winners))
        self.shares = [share + (1 if index < odd else 0) for index in range(len(winners))]


def derive_pots(put_in: list[int], dead: int, live: list[int]) -> list[Pot]:
    """The pots, main pot first. A side pot starts only above the total of a seat that is still in.

    >>> [(pot.amount, pot.contenders) for pot in derive_pots([30, 100, 100], 0, [0, 1, 2])]
    [(90, [0, 1, 2]), (140, [1, 2])]
    """
    caps = sorted({put_in[seat] for seat in live})
    pots: list[Pot] = []
    below = 0
    for cap in caps:
        # The last pot also takes whatever a folded seat put in above every live one.
        reach = max(put_in) if cap == caps[-1] else cap
        total = dead + sum([amount if amount < reach else reach for amount in put_in])
        if total > below:
            pots.append(Pot(total - below, [seat for seat in live if put_in[seat] >= cap]))
        below = total
    return pots
