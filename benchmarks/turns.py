"""Compares the cost of a move on several servers, whose players take short turns.

A shared machine's speed changes from one minute to the next. In turns, all meet the same changes.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from typing import NamedTuple

from benchmarks.boardgame_crowd import PeerCrowd
from common.handoff import GATHER_SECONDS
from ops.loadtest.measure import playing, until
from ops.loadtest.players import Crowd

TABLES = 100
MOVES_IN_A_TURN, LONGEST_TURN_SECONDS = 15_000, 300
WARM_UP_TURNS, TURNS_IN_A_ROUND = 2, 4
"""The warm-up lets Node's JIT compiler settle, and lasts until matches are ending and starting."""
SETTLING_SECONDS = 2 * GATHER_SECONDS + 0.5
"""After a turn, so that it is charged for the verdicts and the followers that are still to come."""
Costs = dict[str, float]
"""Microseconds of CPU for each move, by part of the server."""


class Contender(NamedTuple):
    crowd: Crowd | PeerCrowd
    spent: Callable[[], Counter[str]]
    """The microseconds of CPU that each part of the crowd's server has used so far."""


async def costs_in_turns(contenders: Sequence[Contender], rounds: int) -> list[list[Costs]]:
    """For each round, the costs of each contender."""
    async with AsyncExitStack() as stack:
        for crowd, _ in contenders:
            crowd.unpaused.clear()
            await stack.enter_async_context(playing(crowd))
        await _round(contenders, WARM_UP_TURNS)
        return [await _round(contenders, TURNS_IN_A_ROUND) for _ in range(rounds)]


async def _round(contenders: Sequence[Contender], turns: int) -> list[Costs]:
    firsts = [crowd.moves for crowd, _ in contenders]
    spent: list[Counter[str]] = [Counter() for _ in contenders]
    for _ in range(turns):
        for total, contender in zip(spent, contenders, strict=True):
            total.update(await _turn(contender))
    return [
        {part: cost / (crowd.moves - first) for part, cost in total.items()}
        for (crowd, _), total, first in zip(contenders, spent, firsts, strict=True)
    ]


async def _turn(contender: Contender) -> Counter[str]:
    crowd, spent = contender
    before, enough = spent(), crowd.moves + MOVES_IN_A_TURN
    crowd.unpaused.set()
    await until(LONGEST_TURN_SECONDS, lambda: crowd.moves >= enough, "Too few moves were made")
    crowd.unpaused.clear()
    await asyncio.sleep(SETTLING_SECONDS)
    return spent() - before
