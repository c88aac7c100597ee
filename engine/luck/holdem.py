"""Redeals a hand of Hold'em: the board to come, and the hole cards of the known bots.

New hole cards stand if the bot would have bet the same way with them. Otherwise it keeps the last
that did, beginning with its real ones. This is the Metropolis method.
"""

from __future__ import annotations

from typing import Final, cast

from engine.chance import Mulberry32, decision_seed
from engine.fairdeal import Shuffler
from engine.game import Bot
from engine.holdem.hand import HoldemHand
from engine.holdem.moves import RAISE
from engine.luck.redeal import Opening, Redealer
from engine.native import i64
from engine.pack import STANDARD_PACK

TRIES_FOR_A_DECISION: Final = 2
"""Each decision of a bot leaves fewer cards that fit, so it takes more tries to find some."""
MOST_TRIES: Final = 10
USUAL_POT: Final = 8
"""In big blinds. A move in a larger pot gets more playouts, since it moves the result more."""
LEAST_WEIGHT: Final = 0.5
MOST_WEIGHT: Final = 4.0


class Decision:
    def __init__(self, hand: HoldemHand, move: i64) -> None:
        self.hand = hand
        self.move: i64 = move


class HoldemRedealer(Redealer):
    def __init__(self, opening: Opening, shuffler: Shuffler, known: list[Bot | None]) -> None:
        super().__init__(opening, shuffler, known)
        self._real = cast(HoldemHand, self.hand)
        self._decisions: list[list[Decision]] = [[] for _ in known]
        self._holes: list[list[int]] = []
        self._undealt: list[int] = []

    def follow(self, seat: i64, move: i64) -> None:
        if self.known[seat] is not None:
            self._decisions[seat].append(Decision(self._real.copy(), move))
        self._real.apply(seat, move)

    def begin(self) -> None:
        self._holes = self._real.holes.copy()
        dealt = self._real.board + [card for cards in self._holes for card in cards]
        self._undealt = [card for card in STANDARD_PACK.cards if card not in dealt]

    def redeal(self, chance: Mulberry32) -> HoldemHand:
        hand = self._real.copy()
        for seat in hand.betting.live:
            bot = self.known[seat]
            if bot is not None:
                for _ in range(
                    min(1 + TRIES_FOR_A_DECISION * len(self._decisions[seat]), MOST_TRIES)
                ):
                    self._try_other_cards(bot, seat, chance)
                hand.reveal(seat, self._holes[seat])
        hand.runout = hand.board + self._draw(len(hand.runout) - len(hand.board), chance)
        return hand

    def weight(self, move: i64) -> float:
        betting, seat = self._real.betting, self._real.turn
        staked = max(betting.to_call(seat), int(move) - RAISE - betting.bets[seat])
        pot = (betting.total() + staked) / (USUAL_POT * betting.stakes.min_bet)
        return max(LEAST_WEIGHT, min(pot, MOST_WEIGHT))

    def _try_other_cards(self, bot: Bot, seat: int, chance: Mulberry32) -> None:
        held = self._holes[seat]
        cards = self._draw(len(held), chance)
        # The bot's own random choices are hidden as its cards are, so they are drawn afresh too.
        bot_key = chance.next()
        for past in self._decisions[seat]:
            past.hand.reveal(seat, cards)
            self.dice.state = decision_seed(bot_key, seat, past.hand.actions)
            if bot.choose(past.hand.view(seat), self.dice) != past.move:
                return
        self._holes[seat] = cards
        for index, card in enumerate(held):
            self._undealt[index] = card

    def _draw(self, count: int, chance: Mulberry32) -> list[int]:
        """Moves so many of the undealt cards to the front at random, and returns them."""
        cards = self._undealt
        for index in range(count):
            other = index + int(chance.below(len(cards) - index))
            cards[index], cards[other] = cards[other], cards[index]
        return cards[:count]
