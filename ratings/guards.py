"""Guards against farming, which decide how much of a rating change a player keeps."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

PAIR_CAP = 12.0
"""The most points that one player can gain from another in a day, net, or lose to them."""
LONG_PAIR_CAP = 36.0
"""The same, over LONG_PERIOD."""
LONG_PERIOD = timedelta(days=90)
SEASONED_AFTER = 10


class Moved(NamedTuple):
    """A player's net change against one opponent."""

    today: float = 0.0
    in_long_period: float = 0.0


class Opponent(NamedTuple):
    matches: int
    moved: Moved


def kept(change: float, own_matches: int, opponents: Sequence[Opponent]) -> list[float]:
    """Splits a rating change evenly among the opponents, and returns what is kept of each part.

    Each part is limited separately. Reaching the cap against a friend therefore does not reduce a
    result against strangers at the same table, and adding new guests does not raise that cap.

    A gain of 8 against two opponents, from one of whom the player has already won 11 today:

    >>> kept(8, 0, [Opponent(0, Moved()), Opponent(0, Moved(today=11))])
    [4.0, 1.0]
    """
    part = change / len(opponents)
    return [
        capped(part * newcomer_share(own_matches, opponent.matches), opponent.moved)
        for opponent in opponents
    ]


def newcomer_share(own_matches: int, opponents_matches: int) -> float:
    """Results against much newer accounts count for little, since those cost nothing to make.

    Losses are discounted as wins are, or honest players would learn to avoid newcomers.
    """
    return min(1.0, (opponents_matches + 1) / (min(own_matches, SEASONED_AFTER) + 1)) ** 2


def capped(points: float, moved: Moved) -> float:
    """Reduces a gain or a loss until it fits within both pair caps."""
    sign = 1 if points > 0 else -1
    room = min(PAIR_CAP - sign * moved.today, LONG_PAIR_CAP - sign * moved.in_long_period)
    return sign * max(0.0, min(abs(points), room))
