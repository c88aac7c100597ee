"""Spreads a simulation over the site's Celery workers, which answer on a Redis list.

A batch that gets no answer is sent again, and only its first answer counts. So a worker may die, or
be slow, without changing the result.
"""

import json
import os
import secrets
import sys
import time
from collections.abc import Iterator
from itertools import islice

from celery import Celery
from django.core.management import CommandError
from kombu.exceptions import OperationalError
from redis import Redis, RedisError

from common.handoff import LAB_QUEUE
from engine.shapes import as_whole_between
from lab.experiment import Experiment
from lab.jobs import MOST_JOBS, batches
from lab.orders import order_for, totals_of
from lab.simulation import Totals

LEAST_PATIENCE = 5.0
"""The seconds to wait for a batch. It grows with the slowest answer, and with each silence."""
LEASE_SECONDS = 30
"""Workers skip the batches of a command that has been silent for this long."""


def running_totals(experiment: Experiment, jobs: int) -> Iterator[Totals]:
    """As `lab.jobs.running_totals`. `jobs` is the number of batches to have out at once."""
    as_whole_between(jobs, "The number of jobs", 1, MOST_JOBS)
    url = os.environ.get("REDIS_URL", "").strip()
    if not url.startswith(("redis://", "rediss://")):
        raise CommandError("--workers needs the site's REDIS_URL in the environment.")
    try:
        with Redis.from_url(url) as redis, Celery(broker=url, set_as_current=False) as app:
            yield from _Spread(experiment, redis, app).totals(jobs)
    except (RedisError, OperationalError) as error:
        raise CommandError(f"Redis cannot be reached: {error}") from None


class _Spread:
    def __init__(self, experiment: Experiment, redis: Redis, app: Celery) -> None:
        self._experiment, self._redis, self._app = experiment, redis, app
        self._key = f"simulation:{secrets.token_hex(16)}"
        self._sent_at: dict[range, float] = {}
        self._patience = LEAST_PATIENCE

    def totals(self, jobs: int) -> Iterator[Totals]:
        waiting, totals = batches(self._experiment), Totals()
        while True:
            self._redis.set(self._key, "running", ex=LEASE_SECONDS)
            for deals in [*self._overdue(), *islice(waiting, jobs - len(self._sent_at))]:
                self._send(deals)
            if not self._sent_at:
                return
            if found := self._receive():
                totals = totals.plus(found)
                yield totals

    def _send(self, deals: range) -> None:
        order = order_for(self._experiment, deals)
        self._app.send_task("analysis.play_batch", [self._key, order], queue=LAB_QUEUE)
        self._sent_at[deals] = time.monotonic()

    def _overdue(self) -> list[range]:
        now = time.monotonic()
        late = [deals for deals, at in self._sent_at.items() if now - at > self._patience]
        if late:
            print(
                f"No worker answered in {self._patience:.0f} s, so asking again.", file=sys.stderr
            )
            self._patience *= 2
        return late

    def _receive(self) -> Totals | None:
        popped = self._redis.blpop([f"{self._key}:answers"], timeout=1)
        if not isinstance(popped, tuple):
            return None
        answer = json.loads(popped[1])
        if "error" in answer:
            raise CommandError(answer["error"])
        sent_at = self._sent_at.pop(range(*answer["deals"]), None)
        if sent_at is None:
            return None
        self._patience = max(self._patience, 3 * (time.monotonic() - sent_at))
        return totals_of(answer)
