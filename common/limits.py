"""Rate limits. The `limits` library stores the counts, and docs/api.md lists the limits."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.template.defaultfilters import pluralize
from limits.storage import MemoryStorage, RedisStorage
from prometheus_client import Counter
from redis import RedisError

from common.clients import Client
from common.refusals import RefusedError

CLIENTS_PER_ADDRESS = 10
"""An address may use this many times what one client at it may."""
REDIS_RETRY_SECONDS = 5
REFUSED = Counter("fairhand_rate_limited", "Uses refused, by limit.", ["limit"])

local_counts = MemoryStorage()


class Counts:
    """Counts in Redis, which all processes share. Without Redis, each process counts alone.

    After a failure it leaves Redis alone for a few seconds. Otherwise every request would wait
    for a hung Redis to time out.
    """

    def __init__(self, url: str) -> None:
        self._redis = url and RedisStorage(url, socket_connect_timeout=1, socket_timeout=1)
        self._retry_at = 0.0

    def add(self, key: str, seconds: int, amount: int) -> int:
        if self._redis and time.time() >= self._retry_at:
            try:
                return self._redis.incr(key, seconds, amount)
            except RedisError:
                self._retry_at = time.time() + REDIS_RETRY_SECONDS
        return local_counts.incr(key, seconds, amount)

    def clear(self, key: str) -> None:
        local_counts.clear(key)
        if self._redis:
            with suppress(RedisError):
                self._redis.clear(key)


counts = Counts(settings.REDIS_URL)


@dataclass(frozen=True)
class Limit:
    """At most `count` uses in each window of `seconds`. A use that is refused costs nothing.

    A `Client` has an allowance of its own within its address's, so that one pupil's mistakes do
    not lock out the class.

    >>> uploads = Limit("bytes", count=100, seconds=60)
    >>> uploads.spend("ada", 101)
    Traceback (most recent call last):
    table.errors.RefusedError: Too many bytes. Try again in 1 minute.
    >>> uploads.spend("ada", 100)
    """

    name: str
    count: int
    seconds: int

    def spend(self, who: object, amount: int = 1) -> None:
        spent = []
        for key, allowed in self._allowances(who):
            spent.append(key)
            if counts.add(key, self.seconds, amount) > allowed:
                for each in spent:
                    counts.add(each, self.seconds, -amount)
                REFUSED.labels(self.name).inc()
                message = f"Too many {self.name}. Try again in {self._wait()}."
                raise RefusedError("rate_limited", message, 429)

    def refund(self, who: object) -> None:
        """Gives back a use, for limits that count only failures."""
        for key, _ in self._allowances(who):
            if counts.add(key, self.seconds, -1) < 0:  # It was spent in the previous window.
                counts.add(key, self.seconds, 1)

    def clear(self, who: object) -> None:
        """Forgives every use, for somebody who has proved who they are in another way."""
        for key, _ in self._allowances(who):
            counts.clear(key)

    def _allowances(self, who: object) -> list[tuple[str, int]]:
        if not settings.RATE_LIMITS:
            return []
        prefix = f"{self.name}:{int(time.time() // self.seconds)}"
        if isinstance(who, Client):
            shared = f"{prefix}:{who.address}"
            return [
                (shared, self.count * CLIENTS_PER_ADDRESS),
                (f"{shared}:{who.mark}", self.count),
            ]
        return [(f"{prefix}:{who}", self.count)]

    def _wait(self) -> str:
        minutes = math.ceil((self.seconds - time.time() % self.seconds) / 60)
        if minutes > 90:
            return f"{math.ceil(minutes / 60)} hours"
        return f"{minutes} minute{pluralize(minutes)}"


class Bucket:
    """A token bucket for one socket: `size` messages at once, then `per_second`."""

    def __init__(self, size: float, per_second: float) -> None:
        self._size = size
        self._per_second = per_second
        self._tokens = size
        self._filled_at = time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._tokens = min(self._size, self._tokens + (now - self._filled_at) * self._per_second)
        self._filled_at = now
        if self._tokens < 1 and settings.RATE_LIMITS:
            REFUSED.labels("socket messages").inc()
            raise RefusedError("rate_limited", "Too many messages. Slow down.", 429)
        self._tokens -= 1
