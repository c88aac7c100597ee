"""The `game` of a request. It is here since `ratings` is the lowest app that knows the games."""

from typing import Annotated

from django.http import QueryDict
from pydantic import PlainValidator, WithJsonSchema
from typing_extensions import TypeAliasType

from engine import game
from engine.catalog import GAMES, find_game

Game = TypeAliasType(
    "Game",
    Annotated[
        game.Game,
        PlainValidator(lambda name: find_game(name)),
        WithJsonSchema({"type": "string", "enum": list(GAMES)}),
    ],
)
"""A game's name in JSON, and the game itself once it is read."""


def chosen_game(query: QueryDict) -> game.Game:
    """For a page with a tab for each game. The first is the default."""
    return find_game(query.get("game") or next(iter(GAMES)))
