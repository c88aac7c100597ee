"""The Hold'em bots. Stored matches replay against them, so a change is a new version.

They use whole numbers only, so that every platform makes the same choice.
"""

from __future__ import annotations

from typing import Final, cast

from engine.chance import Mulberry32
from engine.game import Bot, View
from engine.holdem.moves import CALL, CHECK, FOLD, RAISE
from engine.holdem.odds import starting_points, winning_chance
from engine.holdem.strength import TWO_PAIR, card_set, category, strength
from engine.holdem.view import HoldemView
from engine.native import i64

SHORT_STACK: Final = 10
"""In big blinds. With no more than this, a raise before the flop is all-in."""


class CheckFold(Bot):
    def __init__(self) -> None:
        super().__init__("check-fold", 1, "Checks when it can, and folds when it cannot.")
        self.is_offered = False

    def choose(self, view: View, chance: Mulberry32) -> i64:
        return check_fold(cast(HoldemView, view))


class Caller(Bot):
    """Plays every seat when a review estimates the odds, and never plays against people.

    It never folds, because a weak hand that folded would show no chance of winning.
    """

    def __init__(self) -> None:
        super().__init__("caller", 0, "Takes every hand to its showdown.")

    def choose(self, view: View, chance: Mulberry32) -> i64:
        return check_call(cast(HoldemView, view))


class Easy(Bot):
    def __init__(self) -> None:
        super().__init__("easy", 1, "Calls with almost anything, and seldom raises.")

    def choose(self, view: View, chance: Mulberry32) -> i64:
        seen = cast(HoldemView, view)
        roll = chance.below(100)
        kind = category(strength(card_set(seen.cards + seen.board)))
        has_hit = kind > category(strength(card_set(seen.board)))
        if has_hit and roll < (40 if kind >= TWO_PAIR else 10):
            return raise_by(seen, 50)
        is_cheap = seen.betting.to_call(seen.seat) <= 2 * seen.betting.stakes.min_bet
        stays_in = has_hit or roll < (90 if is_cheap else 45)
        return check_call(seen) if stays_in else check_fold(seen)


class Medium(Bot):
    def __init__(self) -> None:
        super().__init__("medium", 1, "Waits for good cards, and minds its seat and the odds.")

    def choose(self, view: View, chance: Mulberry32) -> i64:
        seen = cast(HoldemView, view)
        return _after_the_flop(seen, chance) if seen.board else _before_the_flop(seen)


def _before_the_flop(view: HoldemView) -> int:
    betting, seat = view.betting, view.seat
    points, big_blind = starting_points(view.cards), betting.stakes.min_bet
    is_short = betting.largest_raise(seat) <= SHORT_STACK * big_blind
    size = 100 * SHORT_STACK if is_short else 100
    odds = pot_odds(view)
    if betting.price <= big_blind:
        needed = min(28 + 2 * seats_behind(view) + len(betting.live) // 2, 41)
        if points >= needed:
            return raise_by(view, size)
        return check_call(view) if odds <= 25 and points >= 22 else check_fold(view)
    if points >= (44 if is_short else 54):
        return raise_by(view, size)
    is_costly = not is_short and 5 * betting.to_call(seat) > betting.stacks[seat]
    needed = 22 + odds // 3 + min(seats_behind(view), 3) + (9 if is_costly else 0)
    return check_call(view) if points >= needed else check_fold(view)


def _after_the_flop(view: HoldemView, chance: Mulberry32) -> int:
    betting = view.betting
    rivals = len(betting.live) - 1
    winning = winning_chance(view.cards, view.board)
    # Each further opponent adds a fifth to the chance of being beaten.
    winning -= (100 - winning) * (rivals - 1) // 5
    if betting.price == 0:
        is_last = seats_behind(view) == 0
        steals = is_last and rivals == 1 and chance.below(100) < 15
        return raise_by(view, 66) if steals or winning >= (44 if is_last else 55) else CHECK
    if winning >= 78:
        return raise_by(view, 100)
    return check_call(view) if winning >= pot_odds(view) + 5 else FOLD


def seats_behind(view: HoldemView) -> int:
    """The live seats that come after this one in the street's order."""
    live = view.betting.live
    order = view.betting.stakes.order
    if not view.board:
        first = order.index(view.betting.stakes.last_blind_seat) + 1
        order = order[first:] + order[:first]
    return len([seat for seat in order[order.index(view.seat) + 1 :] if seat in live])


def pot_odds(view: HoldemView) -> int:
    """The percentage of pots that a call must win, of the chips that this seat can win."""
    betting, seat = view.betting, view.seat
    owed, reach = betting.to_call(seat), betting.largest_raise(seat)
    beyond_reach = sum([max(0, bet - reach) for bet in betting.bets])
    return 100 * owed // (betting.total() - beyond_reach + owed)


def raise_by(view: HoldemView, percent_of_pot: int) -> int:
    if not view.betting.may_raise(view.seat):
        return check_call(view)
    return RAISE + view.betting.sized_raise(view.seat, percent_of_pot)


def check_call(view: HoldemView) -> int:
    return CALL if view.betting.to_call(view.seat) else CHECK


def check_fold(view: HoldemView) -> int:
    return FOLD if view.betting.to_call(view.seat) else CHECK
