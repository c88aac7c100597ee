"""The small game that the solver is trained on: heads-up Hold'em with a few sizes of bet."""

from __future__ import annotations

from typing import Final, NamedTuple

FOLDS: Final = -1
CALLS: Final = 0
"""The size of a check or a call."""
END: Final = -1
"""In place of the next node, where the betting is over."""


class Branch(NamedTuple):
    size: int
    """FOLDS, CALLS, or a raise as a percentage of the pot after a call."""
    is_all_in: bool
    """Whether it bets or calls the last chip."""
    node: int


class Node(NamedTuple):
    """One decision. A tree is a list of nodes, with the first decision of the hand first."""

    street: int
    start: int
    """Where its rows start in a table. A row is one bucket's number for each branch."""
    branches: list[Branch]
    """In order of size."""
