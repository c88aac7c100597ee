import logging
import time
from functools import partial

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games import clearing, finished, heartbeats, store
from games.experts import has_experts
from games.models import Match, MatchQuerySet, Seat
from table import deadlines, playing
from table.draft import Command

logger = logging.getLogger(__name__)

HEAD_START_SECONDS = 2
"""The sweep leaves a deadline this long, for a process with a socket on the room to run it."""
LONGEST_SWEEP_SECONDS = 3
"""Verdicts queue behind a sweep, so it stops early. The next one starts with what is left."""


@shared_task(name="games.sweep")
def sweep(now: float | None = None) -> None:
    """Does what no process was there to do: notes lost sockets, and runs overdue deadlines."""
    now = now or time.time()
    _sweep(Match.objects.filter(~has_experts()), now)
    if heartbeats.living(now):
        heartbeats.forget_the_dead(now)


@shared_task(name="games.sweep_experts")
def sweep_experts(now: float | None = None) -> None:
    """The same for tables with an expert, whose searches no rated verdict may wait for."""
    _sweep(Match.objects.filter(has_experts()), now or time.time())


def _sweep(matches: MatchQuerySet, now: float) -> None:
    living = heartbeats.living(now)
    if not living:
        return  # The site is down, and that counts against nobody.

    stranded = Seat.objects.exclude(process="").exclude(process__in=living)
    ours = stranded.filter(Exists(matches.filter(pk=OuterRef("match"))))
    for match_id, process in set(ours.values_list("match_id", "process")):
        # After a restart there are thousands, and most are back before their turn here comes.
        if stranded.filter(match_id=match_id, process=process).exists():
            _act(match_id, partial(playing.depart, process=process), now)

    run_due = partial(deadlines.run_due, up_since=max(living.values()))
    overdue = matches.open().filter(due_at__lt=now - HEAD_START_SECONDS)
    began = time.monotonic()
    for match_id in list(overdue.order_by("due_at").values_list("pk", flat=True)):
        _act(match_id, run_due, now)
        if time.monotonic() - began > LONGEST_SWEEP_SECONDS:
            break


@shared_task(name="games.clear_away")
def clear_away() -> None:
    finished.number_finished_matches()  # So that a request never has many to number.
    if clearing.clear_away(timezone.now()):
        clear_away.delay()
    else:
        SessionStore.clear_expired()


def _act(match_id: str, command: Command, now: float) -> None:
    try:
        store.act(match_id, command, now)
    except Exception:
        # One damaged log must not stop the sweep for every other table.
        logger.exception("The sweep could not act on match %s.", match_id)
