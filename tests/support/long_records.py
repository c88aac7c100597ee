"""Records that are valid, and far longer than people play."""

from engine.fairdeal import digest
from engine.shapes import Json

MASTER = "a" * 64


def holdem_record(actions: list[list[int | str]], **fields: object) -> Json:
    return {
        "format": 1,
        "engine": 1,
        "game": "holdem",
        "rules": {"stack": 10**9, "blind": 2, "freeze-out": False},
        "seats": [{"name": "Ada"}, {"name": "Bo"}],
        "deal": {"master": MASTER, "commitment": digest(MASTER)},
        "actions": actions,
    } | fields


def raising_war(moves: int) -> Json:
    """One hand of Hold'em in which every move is the smallest raise."""
    return holdem_record([[(move + 1) % 2, f"raise {4 + 2 * move}"] for move in range(moves)])


def folds(hands: int) -> Json:
    return holdem_record([[(hand + 1) % 2, "fold"] for hand in range(hands)])
