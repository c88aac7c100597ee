"""What a hand starts from: the stacks, the button and the forced bets."""

from __future__ import annotations


class Stakes:
    """The stacks, button and forced bets at the start of a hand.

    A seat with no chips is left out.
    """

    def __init__(self, stacks: list[int], button: int, min_bet: int) -> None:
        self.stacks = stacks
        self.button = button
        self.min_bet = min_bet
        self.order = seats_after(button, stacks)
        """The seats that are dealt in, from the left of the button round to it."""
        heads_up = len(self.order) == 2
        self.small_blind_seat = button if heads_up else self.order[0]
        self.big_blind_seat = self.order[0] if heads_up else self.order[1]
        self.last_blind_seat = self.big_blind_seat
        """The big blind or the largest straddle, which acts last before the flop."""
        self.blinds = [0] * len(stacks)
        """Each seat's blind or straddle in full, whether or not it can pay."""
        self.antes = [0] * len(stacks)
        self.dead_antes = False
        """Whether antes go to the main pot without counting as put in."""
        self.rises_in: int | None = None
        """Hands left at these blinds, counting this one, or None if the blinds will not rise."""


def blind_stakes(stacks: list[int], button: int, big_blind: int, ante: int = 0) -> Stakes:
    """If the button's seat has no chips, the nearest seat to its right that has some takes it."""
    stakes = Stakes(
        stacks, button if stacks[button] else seats_after(button, stacks)[-1], big_blind
    )
    if ante:
        stakes.antes = [ante if chips else 0 for chips in stacks]
    stakes.blinds[stakes.small_blind_seat] = big_blind // 2
    stakes.blinds[stakes.big_blind_seat] = big_blind
    return stakes


def seats_after(seat: int, stacks: list[int]) -> list[int]:
    """The seats with chips, going left from this one and ending with it."""
    seats = len(stacks)
    return [each % seats for each in range(seat + 1, seat + 1 + seats) if stacks[each % seats]]


def next_button(last: Stakes, stacks: list[int]) -> int:
    """The next seat with chips, or a later one if the big blind would not have moved on.

    That happens when a table goes heads-up, or when somebody sits down among the blinds.
    """
    order = seats_after(last.button, stacks)
    reach = (last.big_blind_seat - last.button) % len(stacks)
    passed = len([seat for seat in order if 0 < (seat - last.button) % len(stacks) <= reach])
    return order[max(0, passed - (1 if len(order) == 2 else 2))]
