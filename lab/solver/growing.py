"""Grows the solver's tree for one depth of stack, by playing every line with the real rules."""

from engine.game import NOBODY
from engine.holdem.hand import HoldemHand, start_hand
from engine.holdem.moves import CALL, CHECK, FOLD, RAISE
from engine.holdem.solver.buckets import BUCKETS
from engine.holdem.solver.tree import CALLS, END, FOLDS, Branch, Node
from engine.holdem.stakes import blind_stakes
from engine.pack import STANDARD_PACK

BIG_BLIND = 100
SIZES_BEFORE_THE_FLOP = [(50, 100), (50, 100), (60,)]
SIZES_AFTER_THE_FLOP = [(50, 100), (70,)]
"""For a street's first raise, its second and so on, in percent of the pot. Half the pot and the pot
are what the table's buttons offer. All-in is always a choice too."""
COMMITTED = 60
"""A raise that would leave a seat with this percentage of its stack in the pot is left out."""


class Tree:
    """The nodes, and what only training needs to know of them. See `Trainer`."""

    def __init__(self, depth: int) -> None:
        self.nodes: list[Node] = []
        self.seats: list[int] = []
        self.size = 0
        """The length of a table for this tree."""
        self._stack = depth * BIG_BLIND
        self._outcomes: list[list[tuple[int, int]]] = []
        stakes = blind_stakes([self._stack] * 2, button=0, big_blind=BIG_BLIND)
        self._grow(start_hand(stakes, STANDARD_PACK.cards), raises=0)

    def outcomes(self) -> list[tuple[int, int]]:
        return [outcome for outcomes in self._outcomes for outcome in outcomes]

    def _grow(self, hand: HoldemHand, raises: int) -> int:
        number, seat, street = len(self.nodes), hand.turn, hand.betting.street
        moves = self._moves(hand, raises)
        node = Node(street, self.size, [])
        self.nodes.append(node)
        self.seats.append(seat)
        self._outcomes.append([])
        self.size += BUCKETS[street] * len(moves)
        for size, move in moves:
            after = hand.copy()
            after.apply(seat, move)
            child = END
            if after.turn != NOBODY:
                so_far = raises + (move >= RAISE) if after.betting.street == street else 0
                child = self._grow(after, so_far)
            node.branches.append(Branch(size, after.betting.stacks[seat] == 0, child))
            outcome = (after.gains()[0], 0) if move == FOLD else (0, after.betting.put_in[0])
            self._outcomes[number].append(outcome)
        return number

    def _moves(self, hand: HoldemHand, raises: int) -> list[tuple[int, int]]:
        """Each branch's size and move."""
        betting, seat = hand.betting, hand.turn
        owed = betting.to_call(seat)
        moves = [(FOLDS, FOLD), (CALLS, CALL)] if owed else [(CALLS, CHECK)]
        if not betting.may_raise(seat):
            return moves
        sizes = SIZES_AFTER_THE_FLOP if betting.street else SIZES_BEFORE_THE_FLOP
        for size in sizes[raises] if raises < len(sizes) else ():
            to = betting.sized_raise(seat, size)
            if 100 * (betting.put_in[seat] + to) < COMMITTED * self._stack:
                moves.append((size, RAISE + to))
        all_in = betting.largest_raise(seat)
        return [
            *moves,
            (100 * (all_in - betting.price) // (betting.total() + owed), RAISE + all_in),
        ]
