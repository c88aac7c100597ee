"""Decisions in Hold'em.

Only a decision that ends the betting against one opponent is judged: on the river, or facing an
all-in. Its figures then rest on what the opponent holds, and not on how a bot plays later streets.
"""

from functools import cached_property
from random import Random
from typing import cast

from engine.chance import Mulberry32
from engine.game import NO_MOVE, Game, View
from engine.holdem import steps
from engine.holdem.hand import start_hand
from engine.holdem.moves import CALL, CHECK, FOLD, RAISE
from engine.holdem.odds import winning_chance
from engine.holdem.strength import TWO_PAIR, card_set, category, rank_of, strength
from engine.holdem.view import HoldemView
from lab.puzzles.position import Outcomes, Position
from lab.puzzles.ranges import STYLES, Range, all_holdings, rank_holdings

MARGIN = 0.05
"""As a share of the pot after a call."""
RAISE_PERCENT = 50
CHEAP_CALL = 0.25
"""To fold at better odds than this takes a surer read than any model of a stranger."""
NEARLY_FREE = 0.1
FOR_VALUE = 0.6
"""A raise with a weaker hand is a bluff, whose worth depends too much on the opponent."""
TEN, KING = 8, 11
TOP_PAIR = 62
"""The least that `winning_chance` gives to top pair."""


class PokerPosition(Position):
    unit = "chips"
    styles = len(STYLES)
    assumptions = (
        "Nobody knows how this opponent plays, so the answer must hold against a tight one, a "
        "usual one and a loose one, who bluff with 15%, 25% and 35% of their bets. They call or "
        "fold if you raise. Chips are counted from now, and a raise of any size counts as the one "
        "shown."
    )

    def __init__(self, game: Game, view: View) -> None:
        seen = cast(HoldemView, view)
        self._seat, self._cards, self._board = seen.seat, seen.cards, seen.board
        self._betting = betting = seen.betting.copy()
        self._owed = betting.to_call(seen.seat)
        self._usual = game.bot("medium@1").choose(view, Mulberry32(0))
        self._rival = next(seat for seat in betting.live if seat != seen.seat)
        self._called_at = betting.bets[seen.seat] + self._owed
        self.margin = MARGIN * self._pot_at(self._called_at)
        self.moves = []
        if self._ends_the_betting():
            self.moves = [CALL, FOLD] if self._owed else [CHECK]
            if betting.may_raise(seen.seat):
                self.moves.append(RAISE + betting.sized_raise(seen.seat, RAISE_PERCENT))

    def standing_for(self, move: int) -> int:
        """A fold when a check is free is none of the choices, and stands for itself."""
        return self.moves[-1] if move >= RAISE else move

    def obvious(self) -> list[int]:
        """The bot's folds and raises count too. Not its calls: it calls by the pot odds, which a
        beginner does not know."""
        usual = [] if self._usual in (CHECK, CALL) else [self.standing_for(self._usual)]
        return [self._rule_of_thumb(), *usual]

    def imagine(self, style: int, deals: int, random: Random) -> list[Outcomes]:
        held = self._ranges[style]
        indexes = random.choices(range(len(self._holdings)), held.weights, k=deals)
        shares = [self._showdown(self._holdings[index], random) for index in indexes]
        return [self._outcomes(move, held, indexes, shares) for move in self.moves]

    def can_vouch_for(self, best: int, wins: dict[int, float]) -> bool:
        if best >= RAISE:
            return wins[self.moves[0]] >= FOR_VALUE
        return best != FOLD or self._price() >= CHEAP_CALL

    def is_too_easy(self, best: int, wins: dict[int, float]) -> bool:
        beats_a_fold = best == CALL and self._rule_of_thumb() == FOLD
        return beats_a_fold and (wins[CALL] > 0.5 or self._price() < NEARLY_FREE)

    def theme(self, best: int, tempting: int) -> str:
        if best >= RAISE:
            return "Raise for value" if self._owed else "Bet for value"
        if best == CHECK:
            return "Take the showdown"
        if best == CALL and tempting >= RAISE:
            return "Just call"
        if len(self._board) == 5:
            return "Call the river" if best == CALL else "Fold the river"
        if best == FOLD:
            return "Fold to an all-in"
        return "Call with outs" if self._board else "Call before the flop"

    def reason(self, best: int, tempting: int, wins: dict[int, float]) -> str:
        ahead = f"{wins[self.moves[0]]:.0%}"
        if best >= RAISE:
            return (
                f"You win about {ahead} of showdowns here, and enough worse hands will pay you "
                f"that it is worth putting more in."
            )
        if tempting >= RAISE and best != FOLD:
            return (
                f"You win about {ahead} of showdowns as it is. If you put more in, the hands that "
                f"you beat tend to fold, and those that beat you call."
            )
        pot = self._pot_at(self._called_at)
        return (
            f"It costs {self._owed:,} to play for {pot:,}, so a call must win "
            f"{self._price():.0%} of the time. Against the hands that are likely to bet this "
            f"way, yours wins {'about' if best == CALL else 'only about'} {ahead}."
        )

    def _price(self) -> float:
        """The share of showdowns that a call must win."""
        return self._owed / self._pot_at(self._called_at)

    def _ends_the_betting(self) -> bool:
        betting = self._betting
        if len(betting.live) != 2:
            return False
        if len(self._board) == 5:
            return bool(betting.acted >> self._rival & 1)
        is_all_in = not betting.stacks[self._rival] or self._owed == betting.stacks[self._seat]
        return self._owed > 0 and is_all_in

    def _rule_of_thumb(self) -> int:
        """A beginner's play: call with a pair, bet top pair, and raise with two pair."""
        cards, board = self._cards, self._board
        if not board:
            low, high = sorted(map(rank_of, cards))
            return CALL if low == high or low >= TEN or high >= KING else FOLD
        kind = category(strength(card_set(cards + board)))
        has_hit = kind > category(strength(card_set(board)))
        is_strong = kind >= TWO_PAIR if self._owed else winning_chance(cards, board) >= TOP_PAIR
        if has_hit and is_strong and self.moves[-1] >= RAISE:
            return self.moves[-1]
        return CHECK if not self._owed else CALL if has_hit else FOLD

    @cached_property
    def _holdings(self) -> list[list[int]]:
        return all_holdings(self._cards + self._board)

    @cached_property
    def _ranking(self) -> list[list[int]]:
        return rank_holdings(self._holdings, self._board)

    @cached_property
    def _ranges(self) -> list[Range]:
        """Goes over the betting again, and narrows each style's range at each of its moves."""
        ranges = [Range(self._holdings, style) for style in STYLES]
        rankings = {len(self._board): self._ranking}
        hand = start_hand(self._betting.stakes)
        for step in self._betting.history:
            if (move := steps.move_of(step)) == NO_MOVE:
                continue
            shown = len(hand.board)
            if hand.turn == self._rival:
                if shown not in rankings:
                    rankings[shown] = rank_holdings(self._holdings, hand.board)
                for held in ranges:
                    held.follow(move, self._rival, hand.betting, rankings[shown])
            hand.apply(hand.turn, move)
            if due := hand.cards_due():
                hand.deal_board(self._board[shown : shown + due])
        return ranges

    def _showdown(self, theirs: list[int], random: Random) -> float:
        """The seat's share of the pot against these cards, on one imagined board."""
        board = self._board.copy()
        while len(board) < 5:
            card = int(52 * random.random())
            if card not in board and card not in theirs and card not in self._cards:
                board.append(card)
        lead = strength(card_set(self._cards + board)) - strength(card_set(theirs + board))
        return 1 if lead > 0 else 0 if lead else 0.5

    def _outcomes(self, move: int, held: Range, deals: list[int], shares: list[float]) -> Outcomes:
        betting = self._betting
        if move == FOLD:
            return Outcomes([0] * len(deals), [0] * len(deals))
        if move < RAISE:
            pot = self._pot_at(self._called_at)
            return Outcomes([share * pot - self._owed for share in shares], shares)
        to = min(move - RAISE, betting.largest_raise(self._rival))
        pot, cost, to_call = self._pot_at(to), to - betting.bets[self._seat], to - betting.price
        calls = held.calls(to_call / (pot - to_call), self._ranking)
        outcomes = Outcomes([], [])
        for deal, share in zip(deals, shares, strict=True):
            called = calls[deal]
            outcomes.gains.append(called * (share * pot - cost) + (1 - called) * betting.total())
            outcomes.wins.append(called * share + 1 - called)
        return outcomes

    def _pot_at(self, level: int) -> int:
        """What the seat can win if both players' bets on this street come to `level`."""
        betting = self._betting
        bets = [
            min(level, betting.largest_raise(seat) if seat in betting.live else bet)
            for seat, bet in enumerate(betting.bets)
        ]
        return betting.dead + sum(betting.put_in) + sum(bets)
