"""How many seeks of one game a site answers in a second. They take turns, under one lock.

Usage: python -m benchmarks.seeks
"""

import asyncio
import time

from ops.loadtest.client import call, new_guest
from ops.loadtest.site import Site, throwaway_site

SEEKERS, AT_ONCE = 300, 4


async def measure(site: Site) -> None:
    (port,) = site.ports
    tokens = [await new_guest(port) for _ in range(SEEKERS)]

    async def seek_in_turn(some: list[str]) -> None:
        for token in some:
            await call(port, "/api/v1/seek", {"game": "eights"}, token)

    parts = site.named("web") + site.named("postgres")
    began, spent_before = time.monotonic(), sum(part.cpu_seconds() for part in parts)
    await asyncio.gather(*(seek_in_turn(tokens[first::AT_ONCE]) for first in range(AT_ONCE)))
    seconds, spent = time.monotonic() - began, sum(p.cpu_seconds() for p in parts) - spent_before
    print(f"{SEEKERS / seconds:.0f} seeks a second, and {SEEKERS / spent:.0f} per CPU second.")


if __name__ == "__main__":
    with throwaway_site() as site:
        asyncio.run(measure(site))
