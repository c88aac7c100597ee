"""Rate limits. docs/api.md lists them."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import BaseCache, cache
from django.core.cache.backends.locmem import LocMemCache
from django.template.defaultfilters import pluralize
from limits.storage import MemoryStorage
from prometheus_client import Counter
from redis import RedisError

from common.clients import Client
from common.refusals import RefusedError

ROOMFUL = 10
"""An address may use this many times what one client at it may."""
REFUSED = Counter("fairhand_rate_limited", "Uses refused, by limit.", ["limit"])

local_counts = MemoryStorage()
_without_redis = LocMemCache("limits", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


@dataclass(frozen=True)
class Limit:
    """At most `count` uses in `seconds`, counted in the cache that all processes share.

    A `Client` has an allowance of its own within its address's, so that one pupil's mistakes do
    not lock out the class. A use that is refused costs nothing.
    """

    name: str
    count: int
    seconds: int

    def spend(self, who: object, amount: int = 1) -> None:
        spent = []
        for key, allowed in self._allowances(who):
            spent.append(key)
            if self._add(key, amount) > allowed:
                for each in spent:
                    self._add(each, -amount)
                REFUSED.labels(self.name).inc()
                message = f"Too many {self.name}. Try again in {self._wait()}."
                raise RefusedError("rate_limited", message, 429)

    def refund(self, who: object) -> None:
        """Gives back a use, for limits that count only failures."""
        for key, _ in self._allowances(who):
            self._add(key, -1)

    def clear(self, who: object) -> None:
        """For somebody who has proved who they are in another way."""
        keys = [key for key, _ in self._allowances(who)]
        for counts in (cache, _without_redis):
            with suppress(RedisError):
                counts.delete_many(keys)

    def _allowances(self, who: object) -> list[tuple[str, int]]:
        if not settings.RATE_LIMITS:
            return []
        prefix = f"limit:{self.name}:{int(time.time() // self.seconds)}".replace(" ", "-")
        if isinstance(who, Client):
            shared = f"{prefix}:{who.address}"
            return [(shared, self.count * ROOMFUL), (f"{shared}:{who.mark}", self.count)]
        return [(f"{prefix}:{who}", self.count)]

    def _add(self, key: str, amount: int) -> int:
        try:
            return self._add_in(cache, key, amount)
        except RedisError:
            return self._add_in(_without_redis, key, amount)

    def _add_in(self, counts: BaseCache, key: str, amount: int) -> int:
        if amount > 0:
            counts.add(key, 0, self.seconds)
        with suppress(ValueError):  # The count has expired, and so has its window.
            return counts.incr(key, amount)
        return 0

    def _wait(self) -> str:
        minutes = math.ceil((self.seconds - time.time() % self.seconds) / 60)
        if minutes > 90:
            return f"{math.ceil(minutes / 60)} hours"
        return f"{minutes} minute{pluralize(minutes)}"


class Bucket:
    """A token bucket for one socket."""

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
