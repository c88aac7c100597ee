"""How many seeks of one game a site answers in a second, beside the least that a request can cost.

Usage: python -m benchmarks.seeks
"""

import asyncio
import time

from engine.shapes import Json
from ops.loadtest.client import call, new_guest
from ops.loadtest.site import Site, throwaway_site

WARM_UP, SEEKERS, AT_ONCE = 100, 600, 4


async def rate(site: Site, path: str, body: Json | None, tokens: list[str]) -> str:
    async def call_in_turn(some: list[str]) -> None:
        for token in some:
            await call(site.ports[0], path, body, token)

    parts = site.named("web") + site.named("postgres")
    began, before = time.monotonic(), [part.cpu_seconds() for part in parts]
    await asyncio.gather(*(call_in_turn(tokens[first::AT_ONCE]) for first in range(AT_ONCE)))
    web, postgres = (p.cpu_seconds() - spent for p, spent in zip(parts, before, strict=True))
    count, seconds = len(tokens), time.monotonic() - began
    return (
        f"{count / seconds:.0f} a second, and {count / (web + postgres):.0f} per CPU second: "
        f"{1000 * web / count:.1f} ms of web and {1000 * postgres / count:.1f} ms of Postgres each."
    )


async def measure(site: Site) -> None:
    tokens = [await new_guest(site.ports[0]) for _ in range(WARM_UP + SEEKERS)]
    await rate(site, "/api/v1/seek", {"game": "eights"}, tokens[:WARM_UP])
    print("Seeks:", await rate(site, "/api/v1/seek", {"game": "eights"}, tokens[WARM_UP:]))
    print("/api/v1/me, which only checks a token:", await rate(site, "/api/v1/me", None, tokens))
    print("/livez, which does nothing:", await rate(site, "/livez", None, tokens))


if __name__ == "__main__":
    with throwaway_site() as site:
        asyncio.run(measure(site))
