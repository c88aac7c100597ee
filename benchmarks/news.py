"""What a web process spends on hearing of another's commit, in rooms that it does not have.

Usage: python -m benchmarks.news
"""

import asyncio
import time

from channels_redis.pubsub import RedisPubSubChannelLayer

from common.bus import GROUP
from ops.loadtest.site import Site, throwaway_site

NOTICES, AT_ONCE = 10_000, 10
MOVES = {f"elsewhere{n:03}": [100, ["move", 1e9, 0, "play 7s"]] for n in range(3)}


async def measure(site: Site) -> None:
    layer, (web,) = RedisPubSubChannelLayer(hosts=[site.env["REDIS_URL"]]), site.named("web")
    spent_before = web.cpu_seconds()
    for _ in range(NOTICES // AT_ONCE):
        for _ in range(AT_ONCE):
            await layer.group_send(GROUP, {"type": "news", "topic": "rooms", "news": MOVES})
        await asyncio.sleep(0.002)
    time.sleep(1)  # Wait for the web process to handle the last notice.
    print(f"{(web.cpu_seconds() - spent_before) / NOTICES * 1e6:.0f} µs of CPU for each notice.")
    await layer.flush()


if __name__ == "__main__":
    with throwaway_site() as site:
        asyncio.run(measure(site))
