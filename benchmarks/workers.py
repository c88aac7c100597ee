"""How fast one worker, and then two, verify and rate the same backlog of real matches.

Usage: python -m benchmarks.workers
"""

import asyncio
import time
from statistics import fmean

import psycopg
from celery import Celery

from ops.loadtest.measure import playing
from ops.loadtest.players import Crowd
from ops.loadtest.site import Site, throwaway_site

MATCHES, ROUNDS = 100, 3
UNDO = """
    TRUNCATE ratings_ledgerentry, ratings_placing, ratings_pairchange, ratings_rating,
        moderation_conduct;
    UPDATE games_match SET verdict = 'pending' WHERE ending <> ''
"""
PROGRESS = """
    SELECT (SELECT count(*) FROM ratings_ledgerentry), (SELECT count(*) FROM games_delivery),
        EXISTS (SELECT FROM pg_locks
            WHERE locktype = 'advisory' AND objid = hashtext('ledger')::oid AND granted)
"""


async def play_matches(site: Site) -> list[str]:
    crowd = Crowd(site.ports, MATCHES)
    crowd.is_leaving = True
    async with playing(crowd) as play:
        await play
    print(f"{MATCHES} matches, of {crowd.moves / MATCHES:.0f} moves on average.")
    return [match.id for match in crowd.matches]


def drain(site: Site, matches: list[str]) -> tuple[float, float, float]:
    """Matches a second, matches per CPU second of the busiest worker, and the lock's busy share."""
    celery, workers = Celery(broker=site.env["REDIS_URL"]), site.named("worker")
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database:
        database.execute(UNDO)
        began, spent_before = time.monotonic(), [worker.cpu_seconds() for worker in workers]
        for match_id in matches:
            celery.send_task("verify.match", [match_id])
        locked, rated, undelivered = [], 0, 0
        # A verdict's followers are part of its cost, and could deadlock with the next UNDO.
        while rated < len(matches) or undelivered:
            time.sleep(0.01)
            ((rated, undelivered, is_locked),) = database.execute(PROGRESS)
            locked.append(is_locked)
    busiest = max(w.cpu_seconds() - before for w, before in zip(workers, spent_before, strict=True))
    return rated / (time.monotonic() - began), rated / busiest, fmean(locked)


def main() -> None:
    with throwaway_site() as site:
        matches = asyncio.run(play_matches(site))
        site.named("beat")[0].stop()  # Its sweep would send the same matches again.
        time.sleep(5)  # Wait for the last verdicts.
        print("workers  matches/s  per CPU s of the busiest  ledger locked")
        for count in (1, 2):
            if count > 1:
                site.add_worker()
                drain(site, matches)  # An untimed round, while the new worker starts.
            rate, per_cpu, locked = max(drain(site, matches) for _ in range(ROUNDS))
            print(f"{count:7}{rate:11.0f}{per_cpu:26.0f}{locked:15.0%}", flush=True)


if __name__ == "__main__":
    main()
