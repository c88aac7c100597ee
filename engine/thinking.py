"""Describes a bot's search as plain data, so that another process can do it.

A `Question` holds only the hand in play, so its size does not grow with the match.
"""

from typing import NamedTuple

from engine.catalog import find_game
from engine.game import ENGINE_VERSION, Bot
from engine.match import Deal, Match
from engine.rules import Rules
from engine.shapes import Json


class Question(NamedTuple):
    game: str
    rules: Rules
    deal: tuple[str, list[str], Json | None]
    number: int
    scores: list[int]
    dealer: int
    actions: list[tuple[int, int]]
    bots: list[str | None]
    engine_version: int = ENGINE_VERSION


def question(match: Match, bots: list[Bot | None]) -> Question:
    deal, labels = match.deal, [bot.label if bot else None for bot in bots]
    return Question(
        game=match.game.name,
        rules=match.rules,
        deal=(deal.master, deal.seeds, deal.layout),
        number=match.number,
        scores=match.scores,
        dealer=match.hand.dealer(),
        actions=match.hand_actions.copy(),
        bots=labels,
        engine_version=match.game.engine_version,
    )


def answer(asked: Question) -> tuple[int, int] | None:
    """What `Match.due` gives in the position asked about."""
    game, deal = find_game(asked.game, asked.engine_version), Deal(*asked.deal)
    shuffler = deal.shuffler(asked.number)
    if deal.layout is None:
        hand = game.deal_from(asked.dealer, asked.rules, asked.number, asked.scores, shuffler)
    else:
        hand = game.set_up(asked.rules, len(asked.bots), deal.layout, shuffler)
    match = Match(game, asked.rules, deal, hand, asked.scores)
    match.bot_key = shuffler.bot_key
    for seat, move in asked.actions:
        match.play(seat, move)
    return match.due([game.bot(label) if label else None for label in asked.bots])
