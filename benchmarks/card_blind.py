"""Searches for a strategy that beats a Hold'em bot without ever looking at its own cards.

Usage: python -m benchmarks.card_blind [BOT] [--deals N] [--styles N] [--matches N] [--seed S]

There are two searches, both for two seats and the standard freeze-out. The first climbs from
well-known styles by changing one habit at a time. The second learns a move for each line of betting
at each depth of stack, by trying all its moves on the same deals. Whatever they find is then
measured on fresh deals, so the luck of the search does not flatter it.
"""

import argparse
import math
import random
from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import product
from typing import cast

from benchmarks.exploitability import average_gain
from engine.catalog import find_game
from engine.chance import Mulberry32
from engine.game import Bot, View
from engine.holdem import steps
from engine.holdem.bots import check_call, check_fold, raise_by
from engine.holdem.hand import HoldemHand, start_hand
from engine.holdem.stakes import blind_stakes
from engine.holdem.view import HoldemView
from engine.match import start_match
from engine.quickdeal import QuickDeal, quick_key
from lab.estimates import Z

GAME = find_game("holdem")
RULES = GAME.rules({})
FOLD, CALL, SMALLEST, SHOVE = -2, -1, 0, 10**6
CHOICES = (FOLD, CALL, SMALLEST, 33, 60, 100, 170, SHOVE)
"""Check or fold, check or call, and raises in percent of the pot."""
DEPTHS = (3, 6, 11, 18, 30, 50, 75)
"""The shorter stack, in big blinds, at the top of each band that has its own strategy."""
EXPLORED = 0.08
"""How often the learner also studies the lines that follow a choice that it would not make."""
MOST_RAISES = 3
"""After so many raises in a hand, the learner considers only folding, calling and shoving."""

Style = dict[tuple[int, bool, int, bool], int]
"""A choice for each street, position, number of raises faced, and whether the stack is short."""


class CardBlind(Bot):
    def __init__(self, policy: Callable[[HoldemView], int]) -> None:
        super().__init__("card-blind", 0, "")
        self.policy = policy

    def choose(self, view: View, chance: Mulberry32) -> int:
        seen = cast(HoldemView, view)
        blind = HoldemView(seen.seat, seen.turn, [], [], seen.betting, [])
        return move_for(blind, self.policy(blind))


def move_for(view: HoldemView, choice: int) -> int:
    if choice == FOLD:
        return check_fold(view)
    return check_call(view) if choice == CALL else raise_by(view, choice)


def win_share(blind: Bot, bot: Bot, matches: int, seed: str, seats: int = 2) -> float:
    key, wins = quick_key(seed), 0
    for index in range(matches):
        match, seat = start_match(GAME, RULES, seats, QuickDeal(key, index)), index % seats
        bots: list[Bot | None] = [blind if each == seat else bot for each in range(seats)]
        match.play_out(bots)
        while not match.over and match.scores[seat]:
            match.next_hand()
            match.play_out(bots)
        wins += match.scores[seat] > 0
    return wins / matches


def depth_of(view: HoldemView) -> int:
    stakes = view.betting.stakes
    shortest = min(stakes.stacks[seat] for seat in stakes.order)
    return next((top for top in DEPTHS if shortest <= top * stakes.min_bet), DEPTHS[-1])


def styled(style: Style) -> CardBlind:
    def policy(view: HoldemView) -> int:
        betting, faced = view.betting, 0
        for step in reversed(betting.history):
            if steps.kind_of(step) == steps.STREET:
                break
            faced += steps.kind_of(step) in (steps.BET, steps.RAISE)
        has_button = view.seat == betting.stakes.button
        return style[betting.street, has_button, min(faced, 2), depth_of(view) <= 18]

    return CardBlind(policy)


def style_of(opens: int, defends: int, bets: int, answers: int, when_short: int | None) -> Style:
    style: Style = {}
    for street, has_button, faced, is_short in product(range(4), (False, True), range(3), (0, 1)):
        usual = (answers if faced else bets) if street else (defends if faced else opens)
        choice = when_short if is_short and when_short is not None else usual
        style[street, has_button, faced, bool(is_short)] = choice
    return style


KNOWN_STYLES = {
    "always shove": style_of(SHOVE, SHOVE, SHOVE, SHOVE, None),
    "always call": style_of(CALL, CALL, CALL, CALL, None),
    "always raise the minimum": style_of(SMALLEST, SMALLEST, SMALLEST, SMALLEST, None),
    "always raise the pot": style_of(100, 100, 100, 100, None),
    "min-raise, bet half the pot, fold to a bet": style_of(SMALLEST, FOLD, 50, FOLD, None),
    "the same, but call raises and shove when short": style_of(SMALLEST, CALL, 50, FOLD, SHOVE),
    "limp, and shove the flop": style_of(CALL, CALL, SHOVE, SHOVE, SHOVE),
    "limp, and check-raise": style_of(CALL, CALL, CALL, 100, SHOVE),
    "re-raise, and overbet": style_of(100, 100, 250, FOLD, SHOVE),
}


def climb(style: Style, bot: Bot, tries: int, matches: int, seed: str) -> Style:
    """Keeps each change that wins more of the same matches."""
    chance, best = random.Random(seed), win_share(styled(style), bot, matches, seed)
    for _ in range(tries):
        like, choice = chance.choice(list(style)), chance.choice(CHOICES)
        fields = chance.sample(range(4), chance.randint(2, 4))
        changed = style | {key: choice for key in style if all(key[f] == like[f] for f in fields)}
        if (share := win_share(styled(changed), bot, matches, seed)) > best:
            style, best = changed, share
    return style


class Learner:
    """Learns the best card-blind reply, by trying every choice at each of its turns in a deal."""

    def __init__(self, bot: Bot, seed: str) -> None:
        self.bot = bot
        self.chance = random.Random(seed)
        self.totals: dict[Hashable, dict[int, float]] = defaultdict(dict)
        """For each line of betting, what each choice has earned."""

    def policy(self, view: HoldemView) -> int:
        earned = self.totals.get(line_of(view))
        return max(earned, key=earned.__getitem__) if earned else CALL

    def train(self, deals: int) -> None:
        for number in range(1, deals + 1):
            depth = self.chance.choice(DEPTHS) * self.chance.uniform(0.65, 1)
            pack = self.chance.sample(range(52), 9)
            hand = start_hand(blind_stakes([int(20 * depth)] * 2, number % 2, 20), pack)
            # Later deals count for more, because the play that follows a choice has improved.
            self._worth(hand, number, [])

    def _worth(self, hand: HoldemHand, weight: float, board: list[int]) -> float:
        """`board` is what had been dealt when the last move was made."""
        while hand.turn == 1:
            board = hand.board
            hand.apply(1, self.bot.choose(hand.view(1), Mulberry32(self.chance.getrandbits(32))))
        if hand.is_over():
            return worth_of(hand, board, self.chance)
        view = hand.view(0)
        usual, earned = self.policy(view), self.totals[line_of(view)]
        raises = sum(steps.kind_of(s) in (steps.BET, steps.RAISE) for s in view.betting.history)
        choices = CHOICES if raises < MOST_RAISES else (FOLD, CALL, SHOVE)
        worths: dict[int, float] = {}
        for choice in choices:
            if (move := move_for(view, choice)) not in worths:
                after = hand.copy()
                after.apply(0, move)
                if move == move_for(view, usual) or self.chance.random() < EXPLORED:
                    worths[move] = self._worth(after, weight, hand.board)
                else:
                    worths[move] = self._finish(after, hand.board)
            earned[choice] = earned.get(choice, 0) + weight * worths[move]
        return worths.get(move_for(view, usual), 0)

    def _finish(self, hand: HoldemHand, board: list[int]) -> float:
        while not hand.is_over():
            view, board = hand.view(hand.turn), hand.board
            if hand.turn:
                hand.apply(1, self.bot.choose(view, Mulberry32(self.chance.getrandbits(32))))
            else:
                hand.apply(0, move_for(view, self.policy(view)))
        return worth_of(hand, board, self.chance)


def worth_of(hand: HoldemHand, board: list[int], chance: random.Random) -> float:
    """The chips won, and a bonus for a large pot, since a gamble suits the weaker player."""
    stack = hand.betting.stakes.stacks[0]
    staked = hand.gains()[0] if board == hand.board else stack
    return average_gain(hand, board, chance, runouts=8) + 0.2 * staked**2 / stack


def line_of(view: HoldemView) -> Hashable:
    """The depth, the position, the size of the pot, and this street's and the last one's moves."""
    betting = view.betting
    kinds = bytes(steps.kind_of(step) for step in betting.history).split(bytes([steps.STREET]))
    pot = (betting.total() // betting.stakes.min_bet).bit_length()
    is_all_in = 0 in betting.stacks
    has_button = view.seat == betting.stakes.button
    return depth_of(view), has_button, betting.street, pot, is_all_in, *kinds[-2:]


def shoving_below(depth: int, policy: Callable[[HoldemView], int]) -> CardBlind:
    return CardBlind(lambda view: SHOVE if depth_of(view) <= depth else policy(view))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", nargs="?", default="hard")
    parser.add_argument("--deals", type=int, default=120_000, help="for the learner")
    parser.add_argument("--styles", type=int, default=40, help="changes that the climb tries")
    parser.add_argument("--matches", type=int, default=4000, help="for each final measurement")
    parser.add_argument("--seed", default="1")
    given = parser.parse_args()
    bot = GAME.bot(given.bot)

    def measure(name: str, blind: Bot, seats: int = 2) -> float:
        matches = given.matches // (seats - 1) ** 2
        share = win_share(blind, bot, matches, f"{given.seed} {name}", seats)
        margin = Z * math.sqrt(share * (1 - share) / matches)
        print(f"{share:6.1%} ± {margin:.1%}  {name}", flush=True)
        return share

    shares = {name: measure(name, styled(style)) for name, style in KNOWN_STYLES.items()}
    best = KNOWN_STYLES[max(shares, key=shares.__getitem__)]
    for seats in (3, 6):
        measure(f"the best of these, at {seats} seats", styled(best), seats)
    if given.styles:
        climbed = climb(best, bot, given.styles, given.matches // 4, given.seed)
        measure("the best of these, after the climb", styled(climbed))
    learner = Learner(bot, given.seed)
    learner.train(given.deals)
    measure("the learned strategy", CardBlind(learner.policy))
    for depth in (11, 30):
        name = f"the same, but shoving with {depth} big blinds or fewer"
        measure(name, shoving_below(depth, learner.policy))


if __name__ == "__main__":
    main()
