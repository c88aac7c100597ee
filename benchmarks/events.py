"""What pairing costs, and how long programs wait for a table in a large event.

python -m benchmarks.events pairing
python -m benchmarks.events arena --players 1000
python -m benchmarks.events freeze-out --players 500
"""

import argparse
import asyncio
import os
import time
from collections.abc import Callable
from functools import partial
from random import Random

from clubs.events.pairing import arena, freeze_out, rounds
from ops.loadtest.client import call
from ops.loadtest.events import FORMATS, STACK, Tournament
from ops.loadtest.players import Crowd
from ops.loadtest.site import Site, throwaway_site
from ops.serving.tuning import allow_many_sockets


def milliseconds(work: Callable[[], object]) -> float:
    """Of CPU, at the best of five tries."""
    spent = []
    for _ in range(5):
        began = time.process_time()
        work()
        spent.append(time.process_time() - began)
    return 1000 * min(spent)


def time_pairing(players: int) -> None:
    chance, ids = Random(1), range(players)
    queue = [arena.Waiting(chance.randrange(40), each, each ^ 1) for each in ids]
    played: list[list[int]] = []
    for _ in range(4):
        played += rounds.seat(ids, 4, rounds.meetings(played), chance)
    tables = [table[chance.randrange(4) :] for table in freeze_out.reseat([ids], 9)]

    def balance() -> None:
        broken = freeze_out.tables_to_break(dict(enumerate(map(len, tables))), 0, 9)
        freeze_out.reseat([tables[number] for number in broken], 9)

    costs: dict[str, Callable[[], object]] = {
        "a whole arena": partial(arena.pair, queue),
        "a fifth round of fours": lambda: rounds.seat(ids, 4, rounds.meetings(played), Random(2)),
        "balancing a freeze-out": balance,
    }
    for name, work in costs.items():
        print(f"{players:,} players, {name}: {milliseconds(work):.2f} ms")


def spread(seconds: list[float]) -> str:
    if not seconds:
        return "none"
    ordered = sorted(seconds)
    median, ninth = (ordered[len(ordered) * share // 100] for share in (50, 90))
    return f"{len(ordered):,}: median {median:.1f} s, p90 {ninth:.1f} s, worst {ordered[-1]:.1f} s"


async def run(site: Site, options: argparse.Namespace) -> None:
    crowd = Crowd(site.ports, tables=0, pace=options.pace)
    crowd.seated.set()
    event = Tournament(crowd, options.what, options.players, poll=60)
    play = asyncio.create_task(event.play())
    await asyncio.wait(
        [play, asyncio.create_task(event.started.wait())], return_when="FIRST_COMPLETED"
    )
    before = [part.cpu_seconds() for part in site.parts]
    if (await asyncio.wait([play], timeout=options.seconds))[0]:
        play.result()
    spent = [
        f"{p.name} {p.cpu_seconds() - was:.1f}" for p, was in zip(site.parts, before, strict=True)
    ]
    play.cancel()
    standings = (await call(site.ports[0], event.route))["standings"]
    print(
        f"{len(event.tables):,} tables and {crowd.moves:,} moves. CPU seconds: {', '.join(spent)}"
    )
    print(f"Waits for a first table, {spread(event.first_waits)}")
    print(f"Waits for a later table, {spread(event.waits)}")
    if options.what == "freeze-out":
        chips = [row["chips"] for row in standings]
        print(f"{chips.count(0)} are out. Chips: {sum(chips):,} of {STACK * len(chips):,}")
    print(f"The machine's load: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["pairing", *FORMATS])
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=120, help="from the start of the event")
    parser.add_argument("--pace", type=float, default=2, help="mean seconds before a move")
    parser.add_argument("--embedded", action="store_true")
    options = parser.parse_args()
    if options.what == "pairing":
        for players in (100, 1000):
            time_pairing(players)
        return
    allow_many_sockets()
    # A long grace period, so that a slow machine shows as a wait and not as no-shows.
    with throwaway_site(embedded=options.embedded, FAIRHAND_GRACE="300") as site:
        asyncio.run(run(site, options))


if __name__ == "__main__":
    main()
