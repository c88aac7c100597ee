"""Last Card as a game: its options, its bots and its notation."""

from __future__ import annotations

from typing import Final

from engine.errors import MalformedError
from engine.fairdeal import Shuffler
from engine.game import Bot
from engine.lastcard import bots, moves
from engine.lastcard.cards import PACK, WILD, holding_of
from engine.lastcard.census import LastCardCensus
from engine.lastcard.expert import LastCardExpert
from engine.lastcard.hand import LastCardHand
from engine.lastcard.options import OPTIONS, RECYCLES, STACKING, HouseRules
from engine.lastcard.showing import LastCardShowing
from engine.native import i64
from engine.pack import Pack
from engine.rules import Rules
from engine.rungs.lastcard import RUNGS
from engine.shedding.game import SheddingGame
from engine.shedding.layout import Layout
from engine.shedding.pile import pile_of
from engine.shedding.stock import Stock

BOTS: Final[list[Bot]] = [
    bots.Random(),
    bots.Greedy(),
    bots.Counter(),
    bots.Punisher(),
    bots.Saver(),
    bots.Spender(),
    bots.Baseline(),
    LastCardExpert(),
    bots.Aimer(),
    *RUNGS,
]


class LastCard(SheddingGame):
    def __init__(self) -> None:
        seats = (2, moves.MOST_SEATS)
        super().__init__(
            "last-card", "Last Card", seats, OPTIONS, BOTS, house_bot="baseline", run_bots=(2, 4)
        )
        self.usual_hands = 13

    def pack(self) -> Pack:
        return PACK

    def hand_size(self, seats: int) -> int:
        return 7

    def is_wild(self, card: int) -> bool:
        return card >= WILD

    def parse_move(self, text: str) -> int:
        return moves.parse(text)

    def format_move(self, move: int) -> str:
        return moves.spell(move)

    def is_aside(self, move: int) -> bool:
        return move in (moves.LAST, moves.CATCH)

    def is_pounce(self, move: int) -> bool:
        return move == moves.CATCH

    def rules(self, given: object) -> Rules:
        rules = super().rules(given)
        if rules["no-mercy"]:
            for name in STACKING:
                rules[name] = True
        return rules

    def changed_rules(self, rules: Rules) -> Rules:
        implied = STACKING if rules["no-mercy"] else ()
        return {k: v for k, v in super().changed_rules(rules).items() if k not in implied}

    def census(self, seats: int) -> LastCardCensus:
        return LastCardCensus(seats)

    def begin(self, rules: Rules, layout: Layout, shuffler: Shuffler) -> LastCardHand:
        top = layout.discards[-1]
        if top >= WILD and layout.active is None:
            raise MalformedError("With a wild on top, a position must give `active`.")
        showing = LastCardShowing(
            HouseRules(rules),
            layout.counts(),
            pile_of(layout.discards),
            len(layout.stock),
            RECYCLES,
        )
        showing.top = top
        showing.colour = top // 13 if layout.active is None else i64(layout.active)
        showing.opening = moves.play(top, showing.colour)
        showing.direction = layout.direction
        holdings = [holding_of(cards) for cards in layout.hands]
        hand = LastCardHand(holdings, Stock(layout.stock, shuffler), showing, layout.turn)
        if layout.just_dealt:
            hand.turn_up()
        return hand
