"""The solver's tables: one file for each depth of stack, read when it is first needed.

A file is compressed with zlib. It holds its tree as one line of JSON, and then a byte for each
branch of each bucket of each node: how many times in `WHOLE` the solver takes that branch.
"""

from __future__ import annotations

import json
import pkgutil
import zlib
from functools import cache
from typing import Final

from engine.holdem.solver.tree import Branch, Node

DEPTHS: Final = [2, 3, 4, 6, 8, 10, 13, 17, 22, 30, 40, 55, 75]
"""The shorter stack, in big blinds."""
WHOLE: Final = 20


class Table:
    def __init__(self, nodes: list[Node], shares: bytes) -> None:
        self.nodes = nodes
        self.shares = shares

    def row(self, node: Node, bucket: int) -> bytes:
        start = node.start + bucket * len(node.branches)
        return self.shares[start : start + len(node.branches)]

    def to_bytes(self) -> bytes:
        tree = json.dumps(self.nodes, separators=(",", ":"))
        return zlib.compress(tree.encode() + b"\n" + self.shares, 9)


def read_table(data: bytes) -> Table:
    tree, _, shares = zlib.decompress(data).partition(b"\n")
    nodes = [
        Node(street, start, [Branch(*branch) for branch in branches])
        for street, start, branches in json.loads(tree)
    ]
    return Table(nodes, shares)


def file_name(depth: int) -> str:
    return f"{depth:03}.table"


@cache
def released_table(depth: int) -> Table:
    data = pkgutil.get_data("engine.holdem.solver", f"version-1/{file_name(depth)}")
    assert data is not None
    return read_table(data)
