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
    """Answers health checks before Django checks the host or redirects to HTTPS.

    A proxy or an orchestrator sends them over plain HTTP, with any host name.
    """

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
    """Whether the process is alive. It ignores the database, which a restart here would not fix."""
    return JsonResponse({"ok": True})


def health(request: HttpRequest) -> HttpResponse:
    """Whether people can play.

    Play goes on without Redis, so its state is reported but not required.
    """
    with _asking_the_database():
        storage.check()
    return JsonResponse({"ok": True} | ({"redis": redis_answers()} if settings.REDIS_URL else {}))


def readiness(request: HttpRequest) -> HttpResponse:
    """Whether this process should be sent traffic.

    A proxy should add `?only=process`, which skips the database and Redis. All processes share
    those, so the proxy would otherwise drop every process at once. Losing Redis would then take the
    site down, and nobody would see the page that explains an outage.
    """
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


@functools.cache  # An exception is not cached, so the check repeats until it passes.
def _check_prepared() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()) or restoring.is_unfinished():
        raise _unavailable("The database is behind. Run `prepare`.")
