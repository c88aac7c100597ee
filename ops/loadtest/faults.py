"""Kills a site's servers while programs play on it, and then checks that nothing was lost."""

import asyncio
import random
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import psycopg

from engine.shapes import Json
from ops.loadtest.client import call
from ops.loadtest.measure import playing, until, verdict_on, watch, within
from ops.loadtest.players import Crowd, Played
from ops.loadtest.site import Site

FAULTS = ("web", "worker", "redis", "postgres", "rolling")
RECOVERY_SECONDS = 120
PENALTIES = ("cover", "abandon", "resign")


async def survive(
    site: Site, crowd: Crowd, faults: Sequence[str], rounds: int, seed: int, longest_down: float = 2
) -> Json:
    """Injects each fault once in each round.

    The seed picks the order, the server and the moment.
    """
    chance = random.Random(seed)

    async def do_faults() -> None:
        for _ in range(rounds):
            for fault in chance.sample(faults, len(faults)):
                await _wait_for_moves(crowd, moves=chance.randint(5, 20) * crowd.tables)
                await _do(fault, site, chance, chance.uniform(0, longest_down))
        await _wait_for_moves(crowd, moves=crowd.tables)

    async with playing(crowd) as play:
        figures = await watch(crowd, site.parts, do_faults())
        crowd.is_leaving = True
        await within(RECOVERY_SECONDS + 600 * crowd.pace, play, "Not every match finished")
    return figures | {
        "faults": rounds * len(faults),
        "matches": len(crowd.matches),
        "refusals": dict(crowd.refusals),
        "reconnections": crowd.reconnections,
        "harm": await within(RECOVERY_SECONDS, find_harm(site, crowd), "Not every verdict came"),
    }


async def find_harm(site: Site, crowd: Crowd) -> list[str]:
    """Compares what the players saw with what the site stored, and describes each difference."""
    harm = [
        f"Match {match.id} {problem}."
        for match in crowd.matches
        for problem in await _problems(site, match)
    ]
    rated, page, more = 0, 0, True
    while more:
        page += 1
        board = await call(site.ports[0], f"/api/v1/leaderboard?game=eights&page={page}")
        rated, more = rated + sum(row["matches"] for row in board["rows"]), board["more"]
    if rated != 2 * len(crowd.matches):
        harm.append(f"{len(crowd.matches)} matches were rated as {rated / 2:g}.")
    return harm + await crowd.find_other_harm()


async def _problems(site: Site, match: Played) -> list[str]:
    summary = await verdict_on(site, match.id)
    record = await call(site.ports[0], f"/api/v1/matches/{match.id}/record")
    stored = dict(enumerate(record["actions"], 1))
    found = {
        "lost a move that was shown": match.contradictions
        or any(stored.get(seq) != move for seq, move in match.moves.items()),
        f"ended as {summary['ending']}": summary["ending"] != "target",
        "is not valid and rated": summary["verdict"] != "valid" or not summary["rated"],
        "held a fault against a player": any(event[2] in PENALTIES for event in record["events"]),
    }
    return [problem for problem, is_so in found.items() if is_so]


async def _do(fault: str, site: Site, chance: random.Random, down_for: float) -> None:
    if fault == "rolling":
        for part in site.named("web"):
            for step in (part.stop, part.start, site.wait_until_up):
                await asyncio.to_thread(step)
        return
    part = chance.choice(site.named(fault))
    if fault == "worker":
        async with _workers_held_in_mid_task(site):
            await asyncio.to_thread(part.kill)
    else:
        await asyncio.to_thread(part.kill)
    await asyncio.sleep(down_for)
    await asyncio.to_thread(part.start)
    await asyncio.to_thread(site.wait_until_up)


@asynccontextmanager
async def _workers_held_in_mid_task(site: Site) -> AsyncIterator[None]:
    """Holds the rating ledger's lock until every worker is waiting for it.

    A worker that is killed then has written a verdict but not yet its ratings, which is the worst
    moment.
    """
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database:
        database.execute("SELECT pg_advisory_lock(hashtext('ledger'))")
        waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        await until(
            RECOVERY_SECONDS,
            lambda: database.execute(waiting).rowcount >= len(site.named("worker")),
            "The workers took no task",
        )
        yield


async def _wait_for_moves(crowd: Crowd, moves: int) -> None:
    goal = crowd.moves + moves
    await until(RECOVERY_SECONDS, lambda: crowd.moves >= goal, "Play did not go on")
