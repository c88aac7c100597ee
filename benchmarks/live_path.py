"""Moves per server CPU second: one process of ours on Postgres, beside boardgame.io in memory.

Usage: npm ci --prefix benchmarks/boardgame && python -m benchmarks.live_path [ROUNDS]
"""

import asyncio
import sys
from pathlib import Path
from statistics import median

from benchmarks.boardgame_crowd import PeerCrowd
from engine.shapes import Json
from ops import services
from ops.loadtest.measure import Load, playing, until, watch
from ops.loadtest.parts import Part
from ops.loadtest.players import Crowd
from ops.loadtest.site import empty_site, throwaway_site

PEER = Path(__file__).with_name("boardgame")
TABLES = 100
LONGEST_SECONDS = 3600
WARM_UP_MOVES, MEASURED_MOVES = 15_000, 25_000
"""The warm-up lets Node's JIT compiler settle, and lasts until matches are ending and starting."""


async def figures_of(crowd: Load, parts: list[Part]) -> Json:
    async def play_until(moves: int) -> None:
        await until(LONGEST_SECONDS, lambda: crowd.moves >= moves, "Too few moves were made")

    async with playing(crowd):
        await play_until(WARM_UP_MOVES)
        return await watch(crowd, parts, play_until(WARM_UP_MOVES + MEASURED_MOVES))


def ours() -> Json:
    with throwaway_site() as site:
        return asyncio.run(figures_of(Crowd(site.ports, TABLES), site.parts))


def theirs() -> Json:
    if not (PEER / "node_modules").exists():
        sys.exit(__doc__)
    with empty_site(NODE_ENV="production") as site:
        port = services.free_port()
        site.add_command("web", ["node", str(PEER / "server.js"), str(port)])
        return asyncio.run(figures_of(PeerCrowd(port, TABLES), site.parts))


def main(rounds: int = 3) -> None:
    print(f"{'':14}{'moves/s':>9}{'per web CPU s':>15}{'per CPU s of all':>18}{'p99 ms':>8}")
    ratios = []
    for _ in range(rounds):
        both = {"boardgame.io": theirs(), "Fairhand": ours()}
        for name, figures in both.items():
            rates = figures["moves_per_cpu_second"]
            print(
                f"{name:14}{figures['moves_a_second']:9,.0f}{rates['web']:15,.0f}"
                f"{rates['all']:18,.0f}{figures['latency_ms']['p99']:8.0f}",
                flush=True,
            )
        peer, own = (figures["moves_per_cpu_second"] for figures in both.values())
        ratios.append((own["web"] / peer["web"], own["all"] / peer["all"]))
    web, everything = map(median, zip(*ratios, strict=True))
    print(f"Median ratio: {web:.2f} for the web process, {everything:.2f} with every part counted.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
