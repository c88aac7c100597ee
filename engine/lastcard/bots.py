"""The Last Card bots. Stored matches replay against them, so a change is a new version.

Each is a way to value a playable card. They share their handling of the optional rules.
"""

from __future__ import annotations

from typing import Final, cast

from engine import bits
from engine.chance import Mulberry32
from engine.game import NO_MOVE, Bot, View
from engine.lastcard import moves
from engine.lastcard.cards import DRAW_TWO, NO_CARD, REVERSE, SKIP, WILD, WILD_FOUR, face, of_colour
from engine.lastcard.view import LastCardView
from engine.native import i64

FORGETS_ONE_CALL_IN: Final = 8
LOW_HAND: Final = 3
SUSPICIOUS_HAND: Final = 5
"""A seat that plays a wild-draw-four and still has this many cards was probably bluffing."""
RANK: Final = 100
"""One tier of preference. It is larger than any count of cards, so counts only break ties."""
KEEP: Final = -10 * RANK
"""The worth of a card that the bot would rather draw than play."""


class LastCardBot(Bot):
    def choose(self, view: View, chance: Mulberry32) -> i64:
        seen = cast(LastCardView, view)
        if seen.may_catch():
            return moves.CATCH
        playable = seen.playable()
        if seen.seat != seen.turn:
            twin = bits.lowest(playable) if playable else i64(NO_CARD)
            jumps = twin != NO_CARD and _swap_worth(seen, twin) >= 0
            return self._play(seen, twin, chance) if jumps else i64(NO_MOVE)
        if seen.showing.debt:
            return self._answer_debt(seen, playable, chance)
        card = self._best(seen, playable, chance) if playable else i64(NO_CARD)
        if card != NO_CARD:
            return self._play(seen, card, chance)
        return moves.DRAW if seen.may_draw() else moves.PASS

    def worth(self, view: LastCardView, card: i64, chance: Mulberry32) -> i64:
        raise NotImplementedError

    def _best(self, view: LastCardView, playable: i64, chance: Mulberry32) -> i64:
        # A worth and a card are packed into one number, so that the lowest card wins a tie.
        least: i64 = KEEP
        best = (least if view.may_draw() or view.turn_has_drawn else 2 * least) * 64 + 63
        has_options = view.showing.rules.seven_zero or view.showing.rules.challenge
        while playable:
            card = bits.lowest(playable)
            worth = self.worth(view, card, chance)
            if has_options and worth > KEEP:
                worth += _swap_worth(view, card) + _bluff_worth(view, card)
            best = max(best, worth * 64 + 62 - card)
            playable &= playable - 1
        return 62 - (best & 63)  # NO_CARD, if none was worth playing.

    def _answer_debt(self, view: LastCardView, answers: i64, chance: Mulberry32) -> i64:
        if answers:
            return self._play(view, bits.lowest(answers), chance)
        showing = view.showing
        if view.may_challenge() and showing.counts[showing.caller] >= SUSPICIOUS_HAND:
            # Challenge only half the time, because a wrong challenge costs six cards.
            return moves.CHALLENGE if chance.below(2) == 0 else moves.DRAW
        return moves.DRAW

    def _play(self, view: LastCardView, card: i64, chance: Mulberry32) -> i64:
        choice: i64 = 0
        if card >= WILD:
            choice = _longest_colour(view)
        elif view.moves_hands(card) and face(card) == 7:
            choice = _shortest_rival(view) + 1
        calls = view.may_call_with(card) and chance.below(FORGETS_ONE_CALL_IN) != 0
        return moves.play(card, choice) | (moves.CALL if calls else 0)


class Random(LastCardBot):
    def __init__(self) -> None:
        super().__init__("random", 1, "Plays any card that goes.")

    def worth(self, view: LastCardView, card: i64, chance: Mulberry32) -> i64:
        return chance.below(3 * RANK)


class Greedy(LastCardBot):
    def __init__(self) -> None:
        super().__init__("greedy", 1, "Follows the colour, then the face, and a wild if it must.")

    def worth(self, view: LastCardView, card: i64, chance: Mulberry32) -> i64:
        return _greed(view, card)


class Counter(LastCardBot):
    def __init__(self) -> None:
        super().__init__("counter", 1, "Steers play towards its longest colour.")

    def worth(self, view: LastCardView, card: i64, chance: Mulberry32) -> i64:
        return _length_left(view, card)


class Punisher(LastCardBot):
    def __init__(self) -> None:
        super().__init__("punisher", 1, "Holds its skips and draw cards until you are low.")

    def worth(self, view: LastCardView, card: i64, chance: Mulberry32) -> i64:
        if face(card) != SKIP and face(card) != DRAW_TWO and card != WILD_FOUR:
            return _baseline(view, card)
        return _baseline(view, card) + _aim_worth(view)


class Saver(LastCardBot):
    def __init__(self) -> None:
        super().__init__("saver", 1, "Draws rather than play a wild before its last three cards.")

    def worth(self, view: LastCardView, card: i64, chance: Mulberry32) -> i64:
        is_too_soon = card >= WILD and view.holding.size > LOW_HAND
        return i64(KEEP) if is_too_soon else _baseline(view, card)


class Spender(LastCardBot):
    def __init__(self) -> None:
        super().__init__("spender", 1, "Spends wilds early, to keep play in its colour.")

    def worth(self, view: LastCardView, card: i64, chance: Mulberry32) -> i64:
        holding = view.holding
        longest = holding.count_colour(_longest_colour(view))
        is_off_colour = holding.count_colour(view.showing.colour) < longest
        return i64(3 * RANK) if card >= WILD and is_off_colour else _baseline(view, card)


class Baseline(LastCardBot):
    def __init__(self) -> None:
        super().__init__("baseline", 1, "Sound and plain. Keeps a wild for last.")

    def worth(self, view: LastCardView, card: i64, chance: Mulberry32) -> i64:
        return _baseline(view, card)


class Aimer(LastCardBot):
    """Used only by the lab's study of aimed skips and reverses."""

    def __init__(self) -> None:
        super().__init__("aimer", 1, "Holds its skips and reverses until the next seat is low.")
        self.is_offered = False

    def worth(self, view: LastCardView, card: i64, chance: Mulberry32) -> i64:
        if face(card) != SKIP and face(card) != REVERSE:
            return _baseline(view, card)
        return _baseline(view, card) + _aim_worth(view)


def _aim_worth(view: LastCardView) -> i64:
    next_is_low = view.showing.counts[view.showing.after(view.seat)] <= LOW_HAND
    return 3 * RANK if next_is_low else -3 * RANK


def _greed(view: LastCardView, card: i64) -> i64:
    if card >= WILD:
        return 0
    return 2 * RANK if card // 13 == view.showing.colour else RANK


def _length_left(view: LastCardView, card: i64) -> i64:
    """How many of its cards would have the colour that this one leaves in play."""
    if card >= WILD:
        return view.holding.count_colour(_longest_colour(view))
    return view.holding.count_colour(card // 13) - 1


def _baseline(view: LastCardView, card: i64) -> i64:
    return _greed(view, card) + _length_left(view, card)


def _swap_worth(view: LastCardView, card: i64) -> i64:
    """Prefers a 7 or a 0 if the swap would bring a shorter hand, and avoids it if a longer one."""
    if not view.moves_hands(card):
        return 0
    showing = view.showing
    giver = showing.neighbour(view.seat, -showing.direction)
    if face(card) == 7:
        giver = _shortest_rival(view)
    gain: i64 = view.holding.size - 1 - showing.counts[giver]
    if gain == 0:
        return 0
    return 4 * RANK if gain > 0 else -4 * RANK


def _bluff_worth(view: LastCardView, card: i64) -> i64:
    is_bluff = card == WILD_FOUR and view.holding.kinds & of_colour(view.showing.colour) != 0
    return -4 * RANK if is_bluff and view.showing.rules.challenge else 0


def _longest_colour(view: LastCardView) -> i64:
    best: i64 = view.showing.colour
    most = view.holding.count_colour(best)
    for colour in range(i64(4)):
        count = view.holding.count_colour(colour)
        if count > most:
            best, most = colour, count
    return best


def _shortest_rival(view: LastCardView) -> i64:
    showing = view.showing
    best = rival = showing.after(view.seat)
    while rival != view.seat:
        if showing.counts[rival] < showing.counts[best]:
            best = rival
        rival = showing.after(rival)
    return best
