"""Heartbeats. They show which processes hold sockets, and when the site was last down."""

import os
import secrets
import time

from django.db.models import QuerySet

from common import statements
from common.statements import Argument, Statement
from games.models import WebProcess

BEAT_SECONDS = 2
SILENCE_SECONDS = 8
"""A gap as long as this is an outage."""


class Heartbeat:
    """This process's own heartbeat."""

    def __init__(self) -> None:
        self.process = secrets.token_hex(8)
        self._beat_at = 0.0
        self._site_up_since = 0.0
        self._own_up_since = 0.0

    def beat(self, now: float) -> None:
        if now - self._beat_at > SILENCE_SECONDS or not _has_a_spare_file():
            self._own_up_since = now
        times = {"beat_at": now, "up_since": self._own_up_since}
        if not statements.update(WebProcess, {"process": self.process}, **times):
            statements.insert(WebProcess(process=self.process, **times))
        self._site_up_since = max(self._own_up_since, *living(now).values(), 0)
        self._beat_at = now

    def note_outage(self) -> None:
        """We failed to store a move or to accept a socket, so every wait begins again.
        The heartbeat can survive a full disk or a refused connection, so it would miss both."""
        self._own_up_since = self._site_up_since = time.time()

    def is_beating(self) -> bool:
        return time.time() - self._beat_at <= SILENCE_SECONDS

    def up_since(self) -> float:
        """While the beat is failing the outage is still on, so no wait has begun."""
        return self._site_up_since if self.is_beating() else time.time()


def living(now: float) -> dict[str, float]:
    """The processes that are beating, each with the time since which it has been."""
    return dict(_beating_since(now - SILENCE_SECONDS))


@Statement
def _beating_since(moment: Argument) -> QuerySet[WebProcess, tuple[str, float]]:
    return WebProcess.objects.filter(beat_at__gte=moment).values_list("process", "up_since")


def forget_the_dead(now: float) -> None:
    WebProcess.objects.filter(beat_at__lt=now - SILENCE_SECONDS).delete()


def _has_a_spare_file() -> bool:
    """A process at its limit of open files drops new connections before any code sees them."""
    try:
        os.close(os.open(os.devnull, os.O_RDONLY))
    except OSError:
        return False
    return True
