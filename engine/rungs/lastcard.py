"""The ladder's own Last Card bots."""

from __future__ import annotations

from typing import Final, cast

from engine.chance import Mulberry32
from engine.game import Bot, View
from engine.lastcard import moves
from engine.lastcard.bots import KEEP, LOW_HAND, RANK, Baseline, LastCardBot
from engine.lastcard.cards import DRAW_TWO, SKIP, WILD, WILD_FOUR, face
from engine.lastcard.view import LastCardView
from engine.native import i64

SOUND: Final = Baseline()
POINTS_FOR_A_FOLLOWER: Final = 3


class Erring(LastCardBot):
    """Plays as `baseline` does, apart from its lapses. Each lapse has a chance in percent."""

    def __init__(self, name: str, summary: str, overlooks: i64, hasty: i64, forgets: i64) -> None:
        super().__init__(name, 1, summary)
        self.is_offered = False
        self._overlooks: i64 = overlooks
        """That it looks only at the colour, and misses a card with the same face."""
        self._hasty: i64 = hasty
        """That it spends a wild when another card would do."""
        self._forgets: i64 = forgets
        """That it forgets to call where `baseline` would have."""

    def choose(self, view: View, chance: Mulberry32) -> i64:
        move = super().choose(view, chance)
        is_play = 0 <= move < moves.DRAW
        return move & ~moves.CALL if is_play and chance.below(100) < self._forgets else move

    def worth(self, view: LastCardView, card: i64, chance: Mulberry32) -> i64:
        roll = chance.below(100)
        if card >= WILD:
            return i64(3 * RANK) if roll < self._hasty else SOUND.worth(view, card, chance)
        is_easy_to_miss = card // 13 != view.showing.colour and not view.turn_has_drawn
        if is_easy_to_miss and roll < self._overlooks:
            return KEEP
        return SOUND.worth(view, card, chance)


class Tactician(LastCardBot):
    """Made for two seats, where a skip, a reverse or a +2 gives its player another turn."""

    def __init__(self) -> None:
        super().__init__("tactician", 1, "Strings its action cards together, and always calls.")
        self.is_offered = False

    def choose(self, view: View, chance: Mulberry32) -> i64:
        move = super().choose(view, chance)
        is_play = 0 <= move < moves.DRAW
        may_call = is_play and cast(LastCardView, view).may_call_with(moves.card_of(move))
        return move | moves.CALL if may_call else move

    def worth(self, view: LastCardView, card: i64, chance: Mulberry32) -> i64:
        next_is_low = view.showing.counts[view.showing.after(view.seat)] <= LOW_HAND
        if card >= WILD:
            return i64(-2 * RANK) if (card == WILD_FOUR) == next_is_low else i64(-3 * RANK)
        left = view.holding.count_colour(card // 13) - 1
        worth = POINTS_FOR_A_FOLLOWER * left
        if face(card) == DRAW_TWO:
            is_time = next_is_low or view.holding.size <= LOW_HAND + 1
            return worth + RANK if is_time and left > 0 else worth - RANK
        if face(card) >= SKIP:
            return worth + 2 * RANK if left > 0 else i64(-RANK // 2)
        return worth + face(card)


RUNGS: Final[list[Bot]] = [
    Erring("novice", "Overlooks cards, wastes its wilds, and forgets to call.", 50, 90, 60),
    Erring("learner", "Spends its wilds early, and often forgets to call.", 27, 60, 37),
    Erring("improver", "Plays soundly, but now and then wastes a wild.", 10, 30, 15),
    Tactician(),
]
