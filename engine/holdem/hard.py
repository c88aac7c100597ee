"""The Hold'em bot `hard`. Stored matches replay against it, so a change is a new version.

It ranks its cards among all possible hands, and reads from the betting how wide a *range* of hands
is still in play. It bets the top of that range along with some bluffs, and sometimes checks the top
too. How much of the range it defends follows from the size of the bet, so no size is a weak spot.

Ranks, ranges and shares are whole thousandths, so that every platform makes the same choice.
"""

from __future__ import annotations

from typing import Final, cast

from engine.chance import Mulberry32
from engine.game import Bot, View
from engine.holdem import steps
from engine.holdem.bots import check_call, check_fold, pot_odds, raise_by, seats_behind
from engine.holdem.moves import CALL, CHECK, FOLD, RAISE
from engine.holdem.ranking import ALL, beaten_and_tied, drawing_outs, equity, starting_rank
from engine.holdem.view import HoldemView
from engine.native import i64

# The numbers were tuned by play against card-blind strategies, `medium` and the bot itself.
# Before the flop, a depth is an amount of chips divided by the blinds and antes.
OPENING_RANGES: Final = (370, 620, 450, 330, 265, 225, 195, 175, 160)
"""The hands that raise first, by the number of seats still to act."""
OPENING_PERCENT: Final = 50
SHOVING_DEPTH: Final = 9
"""With no more than this, a first raise is all-in."""
SHOVING_BONUS: Final = 1050
"""The range that goes all-in grows by this share, divided by the depth."""
RIVALS_RANGE: Final = 1200
"""A rival is taken to raise this much of the range that the bot would raise from that seat."""
HALVING_DEPTH: Final = 19
"""A raise to this depth is taken to come from half as many hands as a tiny raise."""
RERAISES: Final = (790, 490)
"""The share of the range that is left after a second raise, and after each further one."""
RERAISING_EQUITY: Final = 620
SHORT_RERAISING_EQUITY: Final = 505
UNREALISED: Final = (125, 100)
"""The equity that a call loses to the betting still to come, out of position and in position."""

# After the flop, a tuple of three has a number for the flop, the turn and the river.
RESHUFFLED: Final = (460, 380, 470)
"""The share of the hands outside the range that the new cards bring back into it."""
BET_PERCENTS: Final = (48, 58, 66)
"""The size of a bet. It never depends on the cards, so it gives nothing away."""
RAISE_PERCENT: Final = 65
VALUE_BETS: Final = (440, 490, 360)
"""The top share of the range, which bets in the hope of a call."""
VALUE_RAISES: Final = (90, 175, 130)
TRAPS: Final = (440, 270)
"""The share of strong hands that check, when a rival has yet to act and when all have checked."""
SLOW_CALLS: Final = 450
"""The share of the strongest hands that only call a bet before the river."""
TOO_GOOD_TO_BLUFF: Final = 620
"""This top share of the range can win a showdown, so it bluffs only with a draw."""
BLUFFS: Final = (340, 160, 280)
BLUFFS_WHEN_CHECKED_TO: Final = 290
BLUFFS_PER_OUT: Final = 65
BLUFF_RAISES: Final = 70
RESPECT: Final = (1800, 1130, 1200)
"""A bet is treated as this much of its size, since draws and bluff raises add to the defence."""
RESPECT_FOR_A_RAISE: Final = 900
LEAST_DEFENCE: Final = 90
"""The share of a range that goes on against a bet of any size."""
BLUFF_CATCHING: Final = 230
"""How often a bet is taken to come from any two cards."""


class Hard(Bot):
    def __init__(self) -> None:
        super().__init__("hard", 1, "Bets, bluffs and defends in balance, and is hard to bully.")

    def choose(self, view: View, chance: Mulberry32) -> i64:
        seen = cast(HoldemView, view)
        reading, roll = Reading(seen), chance.below(ALL)
        if not seen.board:
            return _answer_a_raise(seen, reading) if reading.raises else _open(seen, reading)
        beaten, tied = beaten_and_tied(seen.cards, seen.board)
        # Cards that nothing beats rank first, however many other hands tie with them.
        rank = beaten + tied // 2 if beaten else 0
        if seen.betting.to_call(seen.seat):
            return _answer_a_bet(seen, reading, rank, roll)
        return _bet_or_check(seen, reading, rank, roll)


class Reading:
    """What the betting so far says about the hands in play."""

    def __init__(self, view: HoldemView) -> None:
        betting, stakes = view.betting, view.betting.stakes
        self.width = ALL
        """Before the flop, the last raiser's range. After it, the range that has stayed in."""
        self.raises = 0
        """The bets and raises on this street."""
        self.callers = 0
        """The calls since the last raise on this street."""
        self.forced = max(1, sum(stakes.blinds) + sum(stakes.antes))
        deepest = max([betting.largest_raise(seat) for seat in betting.live if seat != view.seat])
        self.reach = min(betting.largest_raise(view.seat), deepest)
        """The most that this seat can lose on this street."""
        self._raisers_range = ALL
        self._read(view)

    def _read(self, view: HoldemView) -> None:
        stakes = view.betting.stakes
        bets = [0] * len(stakes.stacks)
        pot = street = moves = 0
        for step in view.betting.history:
            kind, seat, amount = steps.kind_of(step), steps.seat_of(step), steps.amount_of(step)
            if kind == steps.STREET:
                self.width += (ALL - self.width) * RESHUFFLED[street] // ALL
                self.raises = self.callers = 0
                bets, street = [0] * len(bets), amount
            elif kind in (steps.BET, steps.RAISE):
                # Chips that this seat cannot match are no threat to it.
                to = min(amount, self.reach) if street == view.betting.street else amount
                pot += max(0, to - bets[seat])
                if street:
                    respect = RESPECT_FOR_A_RAISE if self.raises else RESPECT[street - 1]
                    self.width = self.width * _defence(to - max(bets), pot, respect) // ALL
                else:
                    self._note_early_raise(to, len(stakes.order) - 1 - moves)
                bets[seat], self.raises, self.callers = to, self.raises + 1, 0
            else:
                pot += -amount if kind == steps.RETURN else amount
                bets[seat] += 0 if kind == steps.ANTE else amount
                self.callers += int(kind == steps.CALL)
            moves += int(kind <= steps.RAISE)

    def _note_early_raise(self, to: int, behind: int) -> None:
        """Before the flop, a raise is stronger the earlier its seat and the larger its size."""
        if self.raises:
            self._raisers_range = self._raisers_range * RERAISES[min(self.raises - 1, 1)] // ALL
        else:
            # The big blind, raising a limper, is as wide as the button.
            self._raisers_range = _opening_range(behind if behind > 0 else 2) * RIVALS_RANGE // ALL
        halving = HALVING_DEPTH * self.forced
        self.width = max(20, min(ALL, self._raisers_range * halving // (halving + to)))


def _opening_range(behind: int) -> int:
    return OPENING_RANGES[min(behind, 8)]


def _defence(owed: int, pot: int, respect: int) -> int:
    """The share of a range that calls. The pot includes the bet.

    With a respect of 1,000 it is the minimum defence, at which a pure bluff just breaks even.
    """
    before = max(1, pot - owed)
    share = ALL * ALL * before // (ALL * before + respect * max(0, owed))
    return LEAST_DEFENCE + share * (ALL - LEAST_DEFENCE) // ALL


def _open(view: HoldemView, reading: Reading) -> int:
    """Before the flop, when nobody has raised."""
    rank, behind, forced = starting_rank(view.cards), seats_behind(view), reading.forced
    big_blind = view.betting.stakes.min_bet
    # Antes widen the range. Limpers narrow it, apart from the one that the big blind must have.
    width = _opening_range(behind) * (3 * big_blind + 2 * forced) // (6 * big_blind)
    width = 3 * width // (3 + max(0, reading.callers - int(behind == 0)))
    if reading.reach <= SHOVING_DEPTH * forced:
        if rank < width + width * SHOVING_BONUS * forced // (ALL * reading.reach):
            return _all_in(view)
    elif rank < width:
        return _raise(view, reading, 100 if reading.callers else OPENING_PERCENT)
    is_cheap = pot_odds(view) <= 17 and rank < 700
    return check_call(view) if is_cheap else check_fold(view)


def _answer_a_raise(view: HoldemView, reading: Reading) -> int:
    """Before the flop, it weighs its equity against the raiser's range."""
    betting, seat = view.betting, view.seat
    waiting = len([s for s in betting.live if s != seat and betting.bets[s] < betting.price])
    share = equity(starting_rank(view.cards), reading.width) - 10 * waiting
    is_short = reading.reach <= 5 * betting.total()
    if share >= (SHORT_RERAISING_EQUITY if is_short else RERAISING_EQUITY) + 15 * reading.callers:
        return _raise(view, reading, 100)
    share = 4 * share // (4 + reading.callers)
    if betting.price < reading.reach:
        share -= UNREALISED[int(betting.live[-1] == seat)] + 10 * waiting
    return check_call(view) if share > 10 * pot_odds(view) else check_fold(view)


def _bet_or_check(view: HoldemView, reading: Reading, rank: int, roll: int) -> int:
    stage, rivals = view.betting.street - 1, len(view.betting.live) - 1
    is_last = seats_behind(view) == 0
    if rank <= _width_among(rivals, reading) * VALUE_BETS[stage] // ALL:
        bets = roll >= TRAPS[int(is_last)] or (is_last and len(view.board) == 5)
    else:
        bluffs = BLUFFS_PER_OUT * drawing_outs(view.cards, view.board)
        if rank > TOO_GOOD_TO_BLUFF * reading.width // ALL:
            bluffs += BLUFFS[stage] + (BLUFFS_WHEN_CHECKED_TO if is_last else 0)
        # A narrow range has few hands to bet for value, and so has room for few bluffs.
        bets = roll < bluffs * reading.width // ALL // rivals
    return _raise(view, reading, BET_PERCENTS[stage]) if bets else CHECK


def _answer_a_bet(view: HoldemView, reading: Reading, rank: int, roll: int) -> int:
    stage, rivals = view.betting.street - 1, len(view.betting.live) - 1
    width = _width_among(rivals, reading)
    if rank <= width * VALUE_RAISES[stage] // ALL:
        is_slow = roll < SLOW_CALLS and len(view.board) < 5
        return CALL if is_slow else _raise(view, reading, RAISE_PERCENT)
    outs = drawing_outs(view.cards, view.board)
    may_bluff = rivals == reading.raises == 1 and view.betting.may_raise(view.seat)
    # The best bluffs are draws, and the hands that just miss being worth a call.
    if may_bluff and (outs >= 8 or width < rank <= 3 * width // 2) and roll < BLUFF_RAISES:
        return _raise(view, reading, RAISE_PERCENT)
    # Each out is worth 2% for each card. Unless this is all-in, only one card is paid for.
    cards = 5 - len(view.board)
    per_out = 20 * cards if view.betting.price >= reading.reach else min(30, 22 * cards)
    hope = (outs + 2) * per_out + (ALL - rank) * BLUFF_CATCHING // ALL // rivals
    return CALL if rank <= width or hope > 10 * pot_odds(view) else FOLD


def _width_among(rivals: int, reading: Reading) -> int:
    """With more rivals a hand must be better, and less of the defence falls to this seat."""
    return 2 * reading.width // (rivals + 1)


def _raise(view: HoldemView, reading: Reading, percent_of_pot: int) -> int:
    """Goes all-in instead if the raise would leave too little to fold with."""
    to = view.betting.sized_raise(view.seat, percent_of_pot)
    if to * (3 if view.board else 5) >= 2 * reading.reach:
        return _all_in(view)
    return raise_by(view, percent_of_pot)


def _all_in(view: HoldemView) -> int:
    betting, seat = view.betting, view.seat
    return RAISE + betting.largest_raise(seat) if betting.may_raise(seat) else check_call(view)
