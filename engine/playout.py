"""Asks the bots for their moves. Simulations and searches spend nearly all their time here."""

from __future__ import annotations

from engine.chance import Mulberry32, decision_seed
from engine.game import NO_MOVE, NOBODY, SEARCH, Bot, Hand, View
from engine.native import i64, vec


def next_action(
    hand: Hand, bots: vec[Bot | None], bot_key: i64, chance: Mulberry32, search: bool
) -> tuple[i64, i64]:
    """The first seat whose bot has a move, and that move, or else NO_MOVE. `chance` is reseeded."""
    seat = hand.first_actor()
    while seat != NOBODY:
        bot = bots[seat]
        if bot is not None:
            chance.state = decision_seed(bot_key, seat, hand.actions)
            move = bot.choose(hand.view(seat), chance)
            if move == SEARCH and search:
                move = bot.search(hand.view(seat), chance)
            if move != NO_MOVE:
                return seat, move
        seat = hand.actor_after(seat)
    return NOBODY, NO_MOVE


def play_out(hand: Hand, bots: list[Bot | None], bot_key: i64) -> None:
    """Makes each `next_action` in turn."""
    play_seated(hand, vec[Bot | None](bots), bot_key)


def play_seated(hand: Hand, bots: vec[Bot | None], bot_key: i64) -> None:
    """`play_out` for compiled callers. One loop with one view takes a quarter less time."""
    seat = hand.first_actor()
    if seat == NOBODY:
        return
    chance, view = Mulberry32(0), hand.view(seat)
    while seat != NOBODY:
        chance.state = decision_seed(bot_key, seat, hand.actions)
        view = hand.view_again(view, seat)
        move = _ask(bots[seat], view, chance)
        if move == NO_MOVE:
            seat = hand.actor_after(seat)
        else:
            hand.apply(seat, move)
            seat = hand.first_actor()


def _ask(bot: Bot | None, view: View, chance: Mulberry32) -> i64:
    if bot is None:
        return NO_MOVE
    move = bot.choose(view, chance)
    return bot.search(view, chance) if move == SEARCH else move
