"""Queues the lab's jobs, and runs each of them once.

A page that waits for a job polls, and the poll sends a lost task again. Jobs need no sweep.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from analysis.models import Job
from common.handoff import LAB_QUEUE, send_task
from common.limits import Limit
from common.refusals import RefusedError
from engine.shapes import Json

NEW_JOBS = Limit("reviews and comparisons", count=60, seconds=600)
MOST_WAITING = 8
"""Of each kind of job. With a longer queue, visitors would leave before their job ran."""
ASK_AGAIN_AFTER = timedelta(seconds=20)
GIVEN_UP_AFTER = timedelta(minutes=3)
"""A job that is unfinished after this long is taken to have lost its worker."""

J = TypeVar("J", bound=Job)


def ask(model: type[J], address: str, **key: Any) -> J:
    """Returns the job with this key, and creates and queues it if nobody has asked before."""
    jobs, now = model._default_manager, timezone.now()
    job = jobs.filter(**key).first()
    if job is not None:
        nudge(job)
        return job
    waiting = jobs.filter(result__isnull=True, asked_at__gt=now - GIVEN_UP_AFTER)
    if waiting.exclude(**key).count() >= MOST_WAITING:
        raise RefusedError("busy", "The lab is busy. Try again in a minute.", 429)
    with transaction.atomic():
        job, is_new = jobs.get_or_create(**key, defaults={"asked_at": now})
        if is_new:
            NEW_JOBS.spend(address)  # A refusal rolls the row back.
    if is_new:
        _send(job)
    return job


def nudge(job: Job) -> None:
    """Sends an unfinished job's task again, in case it was lost."""
    now = timezone.now()
    overdue = type(job)._default_manager.filter(pk=job.pk, asked_at__lt=now - ASK_AGAIN_AFTER)
    if job.result is None and overdue.update(asked_at=now):
        _send(job)


def do_once(model: type[J], pk: object, work: Callable[[J], Json]) -> None:
    now, this = timezone.now(), model._default_manager.filter(pk=pk)
    is_free = Q(started_at=None) | Q(started_at__lt=now - GIVEN_UP_AFTER)
    if this.filter(is_free, result__isnull=True).update(started_at=now):
        this.update(result=work(this.get()))


def _send(job: Job) -> None:
    send_task(job._meta.label_lower, job.pk, LAB_QUEUE)
