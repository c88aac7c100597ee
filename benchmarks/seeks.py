"""How many seeks of one game a site answers in a CPU second, beside the least a request can cost.

Usage: python -m benchmarks.seeks
"""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from engine.shapes import Json
from ops.loadtest.client import call, new_guest
from ops.loadtest.site import Site, throwaway_site

IN_A_TURN, TURNS, CROWD = 200, 5, 50
SEEK = {"game": "eights"}
KINDS: list[tuple[str, Json | None, int]] = [
    ("/api/v1/seek", SEEK, 1),
    ("/api/v1/seek", SEEK, 4),
    ("/api/v1/seek", SEEK, CROWD),
    ("/api/v1/me", None, CROWD),
    ("/livez", None, CROWD),
]
"""A path, a body, and how many ask at once. The last two check only a token, and do nothing."""


async def cost(site: Site, path: str, body: Json | None, at_once: int) -> Counter[str]:
    """The CPU seconds of one turn, by part of the site. Every request is a new player's."""
    tokens = [await new_guest(site.ports[0]) for _ in range(IN_A_TURN)]

    async def call_in_turn(some: list[str]) -> None:
        for token in some:
            await call(site.ports[0], path, body, token)

    def spent() -> Counter[str]:
        return Counter({name: site.named(name)[0].cpu_seconds() for name in ("web", "postgres")})

    before = spent()
    await asyncio.gather(*(call_in_turn(tokens[first::at_once]) for first in range(at_once)))
    return spent() - before


async def measure(site: Site) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(CROWD))
    for kind in KINDS:
        await cost(site, *kind)  # A warm-up.
    totals: list[Counter[str]] = [Counter() for _ in KINDS]
    for _ in range(TURNS):
        for total, kind in zip(totals, KINDS, strict=True):
            total.update(await cost(site, *kind))
    count = IN_A_TURN * TURNS
    for total, (path, _, at_once) in zip(totals, KINDS, strict=True):
        web, postgres = (1000 * total[name] / count for name in ("web", "postgres"))
        print(
            f"{path}, {at_once} at once: {1000 / (web + postgres):.0f} per CPU second, "
            f"with {web:.1f} ms of web and {postgres:.1f} ms of Postgres each."
        )


if __name__ == "__main__":
    with throwaway_site() as site:
        asyncio.run(measure(site))
