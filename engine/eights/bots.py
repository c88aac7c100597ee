"""The Crazy Eights bots. Stored matches replay against them, so a change is a new version."""

from __future__ import annotations

from typing import Final, cast

from engine import bits
from engine.chance import Mulberry32
from engine.eights import moves
from engine.eights.cards import EIGHTS, card_points, followers, is_eight, of_suit
from engine.eights.moves import DRAW, PASS
from engine.eights.view import EightsView
from engine.game import Bot, View
from engine.native import i64

POINTS_FOR_A_FOLLOWER: Final = 5
POINTS_FOR_AN_ACTION: Final = 20


class EightsBot(Bot):
    """Plays whenever it can."""

    def choose(self, view: View, chance: Mulberry32) -> i64:
        seen = cast(EightsView, view)
        playable = seen.playable()
        if playable == 0:
            return DRAW if seen.may_draw() else PASS
        return self.play(seen, playable, chance)

    def play(self, view: EightsView, playable: i64, chance: Mulberry32) -> i64:
        raise NotImplementedError


class Easy(EightsBot):
    def __init__(self) -> None:
        super().__init__("easy", 1, "Plays any card that goes.")

    def play(self, view: EightsView, playable: i64, chance: Mulberry32) -> i64:
        card = _any_of(playable, chance)
        rest = view.cards ^ bits.only(card)
        like = _any_of(rest, chance) if is_eight(card) and rest != 0 else card
        return moves.play(card, like & 3)


class Medium(EightsBot):
    def __init__(self) -> None:
        super().__init__("medium", 1, "Sheds its dearest card, and saves its eights.")

    def play(self, view: EightsView, playable: i64, chance: Mulberry32) -> i64:
        plain = playable & ~EIGHTS
        if plain == 0:
            return _eight_for_longest_suit(view, 0)
        dearest = bits.lowest(plain)
        while plain:
            card = bits.lowest(plain)
            if card_points(card) > card_points(dearest):
                dearest = card
            plain &= plain - 1
        return moves.play(dearest, dearest & 3)


class Hard(EightsBot):
    def __init__(self) -> None:
        super().__init__(
            "hard", 1, "Looks a move ahead. Better than medium only at a bigger table."
        )

    def play(self, view: EightsView, playable: i64, chance: Mulberry32) -> i64:
        lacking = _suits_next_seat_lacks(view)
        plain = playable & ~EIGHTS
        if plain == 0:
            return _eight_for_longest_suit(view, lacking)
        best: i64 = 0
        best_worth: i64 = -1
        while plain:
            card = bits.lowest(plain)
            following = bits.size(view.cards & followers(card, card & 3))
            worth = following * POINTS_FOR_A_FOLLOWER + card_points(card)
            if view.showing.rules.action_cards >> card & 1:
                worth += POINTS_FOR_AN_ACTION
            # A suit that the next seat lacks only breaks ties.
            worth = worth << 1 | (lacking >> (card & 3) & 1)
            if worth > best_worth:
                best, best_worth = card, worth
            plain &= plain - 1
        return moves.play(best, best & 3)


def _any_of(cards: i64, chance: Mulberry32) -> i64:
    return bits.nth(cards, chance.below(bits.size(cards)))


def _eight_for_longest_suit(view: EightsView, preferred_suits: i64) -> i64:
    best: i64 = 0
    best_worth: i64 = -1
    suit: i64 = 0
    while suit < 4:
        length = bits.size(view.cards & ~EIGHTS & of_suit(suit))
        worth = length << 1 | (preferred_suits >> suit & 1)
        if worth > best_worth:
            best, best_worth = suit, worth
        suit += 1
    return moves.play(bits.lowest(view.cards & EIGHTS), best)


def _suits_next_seat_lacks(view: EightsView) -> i64:
    """The suits on which the next seat drew or passed, and which it has not played since."""
    rival: i64 = view.showing.after(view.seat)
    suit: i64 = moves.suit_left_by(view.showing.opening)
    lacking: i64 = 0
    for item in view.showing.history.items():
        move: i64 = moves.what_of(item)
        if move < DRAW:
            suit = moves.suit_left_by(move)
        if moves.seat_of(item) == rival and move <= PASS:
            lacking = lacking & ~bits.only(suit) if move < DRAW else lacking | bits.only(suit)
    return lacking
