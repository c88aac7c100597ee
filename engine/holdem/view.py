"""What one seat sees of a hand of Hold'em."""

from __future__ import annotations

from engine.game import NOBODY, View
from engine.holdem import steps
from engine.holdem.betting import Betting
from engine.holdem.moves import CALL, CHECK, FOLD, RAISE
from engine.holdem.pots import Pot
from engine.native import mypyc_attr
from engine.pack import STANDARD_PACK
from engine.shapes import Json


@mypyc_attr(acyclic=True, free_list_len=1)
class HoldemView(View):
    def __init__(
        self,
        seat: int,
        turn: int,
        cards: list[int],
        board: list[int],
        betting: Betting,
        winnings: list[int],
    ) -> None:
        self.seat = seat
        self.turn = turn
        self.cards = cards
        self.board = board
        self.betting = betting
        self.winnings = winnings

    def legal(self) -> list[int]:
        betting, seat = self.betting, self.seat
        if seat != self.turn or seat == NOBODY:
            return []
        found = [FOLD, CALL if betting.to_call(seat) else CHECK]
        if betting.may_raise(seat):
            ends = {betting.smallest_raise(seat), betting.largest_raise(seat)}
            found += [RAISE + to for to in sorted(ends)]
        return found

    def to_json(self) -> Json:
        betting, stakes = self.betting, self.betting.stakes
        seats = range(len(betting.stacks))
        is_betting = self.turn != NOBODY and self.seat in betting.live
        return {
            "hand": STANDARD_PACK.spell(self.cards),
            "turn": None if self.turn == NOBODY else self.turn,
            "street": steps.STREETS[betting.street],
            "board": STANDARD_PACK.spell(self.board),
            "button": stakes.button,
            "blinds": {
                "small": stakes.blinds[stakes.small_blind_seat],
                "big": stakes.blinds[stakes.big_blind_seat],
                "ante": max(stakes.antes),
                "small_seat": stakes.small_blind_seat,
                "big_seat": stakes.big_blind_seat,
                "rise_in": stakes.rises_in,
            },
            "stacks": [betting.stacks[seat] + self.winnings[seat] for seat in seats],
            "bets": betting.bets.copy(),
            "states": [self._state(seat) for seat in seats],
            "pots": [pot_json(pot) for pot in betting.pots()],
            "pot_total": betting.total(),
            "to_call": betting.to_call(self.seat) if is_betting else 0,
            "raise_to": self._raises() if is_betting and self.turn == self.seat else None,
            "history": [steps.spell(step, self.board) for step in betting.history],
        }

    def _state(self, seat: int) -> str:
        if self.betting.stakes.stacks[seat] == 0:
            return "busted"
        if seat not in self.betting.live:
            return "folded"
        return "in" if self.betting.stacks[seat] else "all-in"

    def _raises(self) -> Json | None:
        betting, seat = self.betting, self.seat
        if not betting.may_raise(seat):
            return None
        return {
            "min": betting.smallest_raise(seat),
            "half_pot": betting.sized_raise(seat, 50),
            "pot": betting.sized_raise(seat, 100),
            "max": betting.largest_raise(seat),
            "is_bet": betting.price == 0,
        }


def pot_json(pot: Pot) -> Json:
    return {"amount": pot.amount, "contenders": sorted(pot.contenders)}
