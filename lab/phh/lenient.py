"""Plays a hand history by pokerkit's looser rules, under which most PHH files were written.

These rules are never used at a table. The engine still does all the accounting.
"""

from engine.errors import IllegalError
from engine.game import NOBODY
from engine.holdem import steps
from engine.holdem.hand import HoldemHand, start_hand
from engine.holdem.moves import CHECK, FOLD, RAISE
from engine.holdem.stakes import Stakes
from lab.phh.actions import Action
from lab.phh.history import History
from lab.phh.strict import Playback


class LenientPlayback(Playback):
    def __init__(self, history: History) -> None:
        super().__init__(history)
        self.refusal = ""
        """Why Fairhand's own rules refused the hand."""
        self.has_guessed_a_fold = False
        self._left_out: list[str] = []
        self._largest_raise = [0] * len(steps.STREETS)

    def notes(self) -> list[str]:
        notes = [f"Our own rules would refuse this hand, which other rules allow. {self.refusal}"]
        if self._left_out:
            notes.append(
                f"Moves that the file leaves out are filled in: {', '.join(self._left_out)}."
            )
        return notes + super().notes()

    def _start(self) -> HoldemHand:
        """Antes come before blinds, and a short blind or straddle counts only for what it paid."""
        full = self.history.stakes
        stakes = Stakes(full.stacks, full.button, full.min_bet)
        stakes.antes, stakes.dead_antes = full.antes, full.dead_antes
        stakes.blinds = [
            min(blind, max(0, stack - ante))
            for blind, stack, ante in zip(full.blinds, full.stacks, full.antes, strict=True)
        ]
        stakes.last_blind_seat = max(
            (0 if seat in self.history.posts else blind, seat)
            for seat, blind in enumerate(stakes.blinds)
        )[1]
        return start_hand(stakes)

    def _take(self, action: Action) -> None:
        hand = self.hand
        if action.verb in ("cc", "f", "cbr"):
            self._fill_in_until(action.seat)
        elif action.verb in ("db", "sm", "muck"):
            self._fill_in_until(NOBODY)
            if action.verb != "db" and action.seat not in hand.betting.live and self._left_out:
                raise IllegalError("That player is no longer in the hand.")
        if action.verb == "f" and hand.turn == NOBODY and self._is_spare_check(action.seat):
            self._may_spare_check = False
            hand.muck(action.seat)
        else:
            super()._take(action)

    def _fill_in_until(self, seat: int) -> None:
        """A player whom the file passes over checks if that is free, and otherwise folds."""
        hand = self.hand
        while hand.turn not in (seat, NOBODY):
            must_fold = hand.betting.to_call(hand.turn) > 0
            self.has_guessed_a_fold |= must_fold
            verb, street = "folds" if must_fold else "checks", hand.betting.street
            when = f"on the {steps.STREETS[street]}" if street else "before the flop"
            self._left_out.append(f"p{hand.turn + 1} {verb} {when}")
            hand.apply(hand.turn, FOLD if must_fold else CHECK)

    def _objection(self, seat: int, move: int) -> str | None:
        """Only raises set the size of a full raise: blinds and straddles do not."""
        betting = self.hand.betting
        if move < RAISE:
            return super()._objection(seat, move)
        largest = self._largest_raise[betting.street]
        self._largest_raise[betting.street] = max(largest, move - RAISE - betting.price)
        # A first bet reopens the betting however short it is, so those who checked may raise.
        if betting.price - betting.bets[seat] >= largest:
            betting.acted &= ~(1 << seat)
        betting.full_raise = max(largest, betting.stakes.min_bet)
        return super()._objection(seat, move)
