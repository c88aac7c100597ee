"""Prometheus metrics. No label's value comes from a user or a game, so none can leak a secret."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    REGISTRY,
    Counter,
    Histogram,
    Metric,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from common.refusals import RefusedError
from games import heartbeats
from games.live.hub import hub
from games.models import Match
from ops.monitoring.probes import redis_answers
from verify.backlog import backlog

logger = logging.getLogger("fairhand.requests")

METHODS = ("GET", "HEAD", "POST")
REQUESTS = Counter("fairhand_http_requests", "Requests answered.", ["route", "method", "status"])
SECONDS = Histogram(
    "fairhand_http_seconds", "Time to answer.", ["route"], buckets=(0.01, 0.05, 0.25, 1, 5)
)


class RequestMetricsMiddleware(MiddlewareMixin):
    """Counts and logs a request by its route's pattern, since a path can hold a secret."""

    def process_request(self, request: HttpRequest) -> None:
        request.META["fairhand.started"] = time.monotonic()

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        seconds = time.monotonic() - request.META["fairhand.started"]
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        method = request.method if request.method in METHODS else "other"
        status = response.status_code
        REQUESTS.labels(route, method, status).inc()
        SECONDS.labels(route).observe(seconds)
        fields = {"method": method, "route": route, "status": status, "seconds": round(seconds, 4)}
        logger.info("%s %s %s", method, route, status, extra={"fields": fields})
        return response


class SiteCollector(Collector):
    """At each scrape, reads the live code's counters and counts rows in the database."""

    def collect(self) -> Iterator[Metric]:
        yield from self._this_process()
        database = []
        with suppress(DatabaseError):
            database = list(self._whole_site())
        yield _gauge("database_up", "Whether the database answers.", bool(database))
        yield from database
        if settings.REDIS_URL:
            yield _gauge("redis_up", "Whether Redis answers.", redis_answers())

    def _this_process(self) -> Iterator[Metric]:
        writer = hub.writer
        yield _gauge("sockets", "Open sockets on tables.", hub.open_sockets)
        yield _gauge("rooms_in_memory", "Tables cached.", hub.rooms_in_memory)
        yield _gauge("commits_waiting", "Changes queued for the writer.", writer.waiting)
        yield _counter("moves", "Moves committed.", writer.moves)
        yield _counter("commits", "The writer's transactions.", writer.commits)
        yield _counter("commit_seconds", "Time in those transactions.", writer.commit_seconds)
        yield _counter("commit_failures", "Changes that could not be stored.", writer.failures)

    def _whole_site(self) -> Iterator[Metric]:
        waiting, processes = backlog(), heartbeats.living(time.time())
        yield _gauge("open_rooms", "Rooms not yet closed.", Match.objects.open().count())
        yield _gauge("unverified_matches", "Matches waiting for a verdict.", waiting.matches)
        yield _gauge("verification_lag_seconds", "How long the oldest has waited.", waiting.seconds)
        yield _gauge("web_processes", "Web processes with a heartbeat.", len(processes))


def report(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "")
    if not settings.METRICS_TOKEN:
        raise RefusedError("not_found", "This site has no FAIRHAND_METRICS_TOKEN.", 404)
    if not constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
        raise RefusedError("unauthorized", "Send Authorization: Bearer TOKEN.", 401)
    text = generate_latest(REGISTRY) + generate_latest(SiteCollector())
    return HttpResponse(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"fairhand_{name}", meaning, value=value)


def _counter(name: str, meaning: str, value: float) -> Metric:
    return CounterMetricFamily(f"fairhand_{name}", meaning, value=value)
