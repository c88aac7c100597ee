"""Trains one table for each depth. A table depends only on its depth, the effort and the seed."""

import multiprocessing
import signal
import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from engine.chance import decision_seed
from engine.holdem.solver.buckets import BUCKETS
from engine.holdem.solver.regrets import DEALS_ON_A_BOARD, Trainer
from engine.holdem.solver.tables import WHOLE, Table
from engine.holdem.solver.tree import CALLS, Node
from engine.quickdeal import quick_key
from lab.solver.growing import Tree

BOARDS = 60_000
"""For a deep stack. A short one has a smaller tree, and gets as few as a quarter of them."""
DEEP = 40
RARE = 0.06
"""A move that is played less often than this is taken for noise, and dropped."""
LARGEST_BETS = [1200, 400, 400, 400]
"""For each street, in percent of the pot. In training, a larger all-in pays only because the
opponent expects some to be slips. The solver keeps its answers to them, but does not make them."""


class Trained(NamedTuple):
    depth: int
    nodes: int
    deals: int
    cpu_seconds: float
    data: bytes


def train(depth: int, boards: int, seed: str) -> Trained:
    started = time.process_time()
    tree, key = Tree(depth), quick_key(seed)[0]
    trainer = Trainer(tree.nodes, tree.seats, tree.outcomes(), tree.size)
    boards = max(1, boards // 4, boards * min(depth, DEEP) // DEEP)
    for board in range(boards):
        trainer.play_board(decision_seed(key, depth, board))
    data = Table(tree.nodes, _shares(tree.nodes, trainer.totals())).to_bytes()
    spent = time.process_time() - started
    return Trained(depth, len(tree.nodes), boards * DEALS_ON_A_BOARD, spent, data)


def train_all(depths: list[int], boards: int, seed: str, jobs: int) -> Iterator[Trained]:
    """Each table as it is finished. The deepest are begun first, since they take longest."""
    work, depths = partial(train, boards=boards, seed=seed), sorted(depths, reverse=True)
    if jobs == 1:
        yield from map(work, depths)
        return
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.Pool(min(jobs, len(depths)), signal.signal, ignore_ctrl_c) as pool:
        yield from pool.imap_unordered(work, depths)


def _shares(nodes: list[Node], totals: list[float]) -> bytes:
    shares = bytearray()
    for node in nodes:
        width = len(node.branches)
        untrained = [WHOLE * (branch.size == CALLS) for branch in node.branches]
        for start in range(node.start, node.start + width * BUCKETS[node.street], width):
            row = totals[start : start + width]
            shares.extend(_without_huge_bet(node, _rounded(row)) if any(row) else untrained)
    return bytes(shares)


def _rounded(row: list[float]) -> list[int]:
    """Whole numbers in the same proportions, which add up to `WHOLE`."""
    least = RARE * sum(row)
    kept = [total if total >= least else 0.0 for total in row]
    scale = WHOLE / sum(kept)
    shares = [round(total * scale) for total in kept]
    shares[kept.index(max(kept))] += WHOLE - sum(shares)
    return shares


def _without_huge_bet(node: Node, shares: list[int]) -> list[int]:
    """Gives the share of an oversized all-in to the next largest raise, if there is one."""
    next_largest, all_in = node.branches[-2:]
    if all_in.size > LARGEST_BETS[node.street] and next_largest.size > CALLS:
        return [*shares[:-2], shares[-2] + shares[-1], 0]
    return shares
