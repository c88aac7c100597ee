"""The chips in one hand: who may bet what. All of it is public, and it knows no cards."""

from __future__ import annotations

from engine.game import NOBODY
from engine.holdem import steps
from engine.holdem.moves import CALL, CHECK, FOLD, RAISE
from engine.holdem.pots import Pot, derive_pots
from engine.holdem.stakes import Stakes


class Betting:
    def __init__(self, stakes: Stakes) -> None:
        self.stakes = stakes
        self.stacks = stakes.stacks.copy()
        self.bets = [0] * len(self.stacks)
        """Each seat's bet on this street."""
        self.put_in = [0] * len(self.stacks)
        """What each seat has paid in antes and on earlier streets."""
        self.dead = 0
        self.live = stakes.order.copy()
        """The seats that have not folded, from the left of the button."""
        self.street = 0
        self.price = max(stakes.blinds)
        """The bet to match. A short big blind does not lower it."""
        self.full_raise = max(self.price, stakes.min_bet)
        self.acted = 0
        """A bit for each seat that has moved on this street."""
        self.history: list[int] = []

    def copy(self) -> Betting:
        twin = Betting(self.stakes)
        twin.stacks = self.stacks.copy()
        twin.bets = self.bets.copy()
        twin.put_in = self.put_in.copy()
        twin.dead = self.dead
        twin.live = self.live.copy()
        twin.street = self.street
        twin.price = self.price
        twin.full_raise = self.full_raise
        twin.acted = self.acted
        twin.history = self.history.copy()
        return twin

    def to_call(self, seat: int) -> int:
        return min(self.price - self.bets[seat], self.stacks[seat])

    def largest_raise(self, seat: int) -> int:
        return self.bets[seat] + self.stacks[seat]

    def smallest_raise(self, seat: int) -> int:
        return min(self.price + self.full_raise, self.largest_raise(seat))

    def sized_raise(self, seat: int, percent: int) -> int:
        """The legal raise nearest to this share of the pot as it would be after a call."""
        wanted = self.price + (self.total() + self.to_call(seat)) * percent // 100
        return max(self.smallest_raise(seat), min(wanted, self.largest_raise(seat)))

    def total(self) -> int:
        """Every chip in the middle, this street's bets included."""
        return self.dead + sum(self.put_in) + sum(self.bets)

    def pots(self) -> list[Pot]:
        return derive_pots(self.put_in, self.dead, self.live)

    def may_raise(self, seat: int) -> bool:
        return self._why_no_raise(seat) is None

    def objection(self, seat: int, move: int) -> str | None:
        """Why the seat on turn may not make this move, or None if it may."""
        if move == FOLD:
            return None
        if move == CHECK:
            owed = self.to_call(seat)
            return f"You cannot check: it is {owed} to call." if owed else None
        if move == CALL:
            return None if self.bets[seat] < self.price else "There is nothing to call."
        if move - RAISE > self.largest_raise(seat):
            return f"You have only {self.largest_raise(seat)} to bet on this street."
        objection = self._why_no_raise(seat)
        if objection is None and move - RAISE < self.smallest_raise(seat):
            return f"The smallest raise is to {self.smallest_raise(seat)}."
        return objection

    def post_forced_bets(self) -> None:
        stakes = self.stakes
        # If everybody antes, the antes are posted before the blinds. A big-blind ante comes after.
        everybody_antes = len({stakes.antes[seat] for seat in stakes.order}) == 1
        if everybody_antes:
            self._post_antes()
        self._post_blind(stakes.small_blind_seat, steps.SMALL_BLIND)
        self._post_blind(stakes.big_blind_seat, steps.BIG_BLIND)
        for seat in stakes.order[2:]:
            self._post_blind(seat, steps.STRADDLE)
        if not everybody_antes:
            self._post_antes()

    def apply(self, seat: int, move: int) -> None:
        self.acted |= 1 << seat
        if move == FOLD:
            self.live.remove(seat)
            self._note(steps.FOLD, seat, 0)
        elif move == CHECK:
            self._note(steps.CHECK, seat, 0)
        elif move == CALL:
            self._note(steps.CALL, seat, self._bet(seat, self.price - self.bets[seat]))
        else:
            to = move - RAISE
            self._bet(seat, to - self.bets[seat])
            self._note(steps.RAISE if self.price else steps.BET, seat, to)
            self.full_raise = max(self.full_raise, to - self.price)
            self.price = to

    def next_to_act(self, after: int) -> int:
        """The first seat left of `after` with a decision to make, or NOBODY."""
        stacks, bets, live = self.stacks, self.bets, self.live
        seats = len(stacks)
        for distance in range(1, seats + 1):
            seat = (after + distance) % seats
            if stacks[seat] and seat in live and (bets[seat] < self.price or self._is_fresh(seat)):
                return seat if self._has_opposition(seat) else NOBODY
        return NOBODY

    def can_go_on(self) -> bool:
        """Whether two live seats still have chips to bet."""
        return len([seat for seat in self.live if self.stacks[seat]]) > 1

    def close_street(self) -> None:
        """Gathers the bets, and gives back what nobody called."""
        put_in = self.put_in
        for seat, bet in enumerate(self.bets):
            put_in[seat] += bet
        self.bets = [0] * len(put_in)
        self.price = 0
        ranked = sorted(put_in)
        uncalled = ranked[-1] - ranked[-2]
        if uncalled:
            seat = put_in.index(ranked[-1])
            put_in[seat] -= uncalled
            self.stacks[seat] += uncalled
            self._note(steps.RETURN, seat, uncalled)

    def open_street(self) -> None:
        self.street += 1
        self.full_raise = self.stakes.min_bet
        self.acted = 0
        self.history.append(steps.pack(steps.STREET, 0, self.street, False))

    def _is_fresh(self, seat: int) -> bool:
        return not self.acted >> seat & 1

    def _has_opposition(self, seat: int) -> bool:
        """Whether another live seat can still bet, or has bet more than this one."""
        for other in self.live:
            if other != seat and (self.stacks[other] or self.bets[other] > self.bets[seat]):
                return True
        return False

    def _why_no_raise(self, seat: int) -> str | None:
        if self.largest_raise(seat) <= self.price:
            return "You have too few chips to raise. A call puts you all-in."
        # A seat that has acted had matched the price. So what it owes now is the total of the
        # raises since then, which must add up to a full raise to reopen the betting.
        if not self._is_fresh(seat) and self.price - self.bets[seat] < self.full_raise:
            return "An all-in for less than a full raise does not reopen the betting."
        for other in self.live:
            if other != seat and self.largest_raise(other) > self.price:
                return None
        return "Nobody has the chips to call a raise."

    def _post_antes(self) -> None:
        for seat in self.stakes.order:
            if self.stakes.antes[seat] and self.stacks[seat]:
                paid = min(self.stakes.antes[seat], self.stacks[seat])
                self.stacks[seat] -= paid
                if self.stakes.dead_antes:
                    self.dead += paid
                else:
                    self.put_in[seat] += paid
                self._note(steps.ANTE, seat, paid)

    def _post_blind(self, seat: int, kind: int) -> None:
        if self.stakes.blinds[seat] and self.stacks[seat]:
            self._note(kind, seat, self._bet(seat, self.stakes.blinds[seat]))

    def _bet(self, seat: int, amount: int) -> int:
        """Pays as much of the amount as the seat has, and returns that."""
        paid = min(amount, self.stacks[seat])
        self.stacks[seat] -= paid
        self.bets[seat] += paid
        return paid

    def _note(self, kind: int, seat: int, amount: int) -> None:
        self.history.append(steps.pack(kind, seat, amount, self.stacks[seat] == 0))
