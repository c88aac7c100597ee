"""The rules that are worth comparing over single hands."""

from engine.game import Game
from engine.rules import ruleset_name

BEYOND_A_HAND = ("target", "freeze-out", "level", "hands")


def rules_to_compare(game: Game) -> dict[str, str]:
    """Maps the name of each ruleset that differs by one rule to its description."""
    return {
        ruleset_name({option.name: value}): words
        for option in game.options
        if option.changes_play and option.name not in BEYOND_A_HAND
        for value, words in option.choices
        if value != option.default
    }
