"""Health checks, for a proxy or an orchestrator."""

import functools
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.cache import cache
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import resolve
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from redis import RedisError

from common.refusals import RefusedError, refusal_json
from games.live.hub import hub
from ops.backups import restoring
from ops.monitoring import storage

logger = logging.getLogger(__name__)

PROBES = ("/livez", "/healthz", "/readyz", "/metrics")


class ProbeMiddleware(MiddlewareMixin):
    """Answers ahead of the host check and the redirect: probes come by plain HTTP, to any name."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path not in PROBES:
            return None
        try:
            response: HttpResponse = resolve(request.path).func(request)
        except RefusedError as refusal:
            response = JsonResponse(refusal_json(refusal), status=refusal.status)
        add_never_cache_headers(response)
        return response


def liveness(request: HttpRequest) -> HttpResponse:
    """It asks nothing of the database, whose absence no restart of this process would mend."""
    return JsonResponse({"ok": True})


def health(request: HttpRequest) -> HttpResponse:
    """Whether people can play. They can without Redis, so that is only reported."""
    with _asking_the_database():
        storage.check()
    return JsonResponse({"ok": True} | ({"redis": redis_answers()} if settings.REDIS_URL else {}))


def readiness(request: HttpRequest) -> HttpResponse:
    """With `?only=process`, for a proxy, it leaves out what every process shares. A proxy that
    dropped them all would turn a lost Redis into a lost site, and hide the page that explains."""
    if hub.is_stopping:
        raise _unavailable("This process is stopping.")
    if request.GET.get("only") != "process":
        with _asking_the_database():
            _check_prepared()
            storage.check()
        if not hub.is_ready:
            raise _unavailable("This process has no heartbeat in the database yet.")
        if settings.REDIS_URL and not redis_answers():
            raise _unavailable("Redis does not answer. Play goes on, but verdicts wait.")
    return JsonResponse({"ok": True})


def redis_answers() -> bool:
    try:
        cache.has_key("probe")
    except RedisError:
        return False
    return True


def _unavailable(message: str) -> RefusedError:
    return RefusedError("unavailable", message, 503)


@contextmanager
def _asking_the_database() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, OSError) as error:
        logger.warning("A health check failed: %s", error)
        raise _unavailable("The database does not answer, or cannot store anything.") from None


@functools.cache  # Which keeps only a success.
def _check_prepared() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()) or restoring.is_unfinished():
        raise _unavailable("The database is behind. Run `prepare`.")
