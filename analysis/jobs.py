"""Asking for a job, and doing it once. Whoever waits for one asks again, so none needs a sweep."""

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
"""Of each kind. More would wait for longer than anybody does."""
ASK_AGAIN_AFTER = timedelta(seconds=20)
GIVEN_UP_AFTER = timedelta(minutes=3)
"""By then its worker has died."""

J = TypeVar("J", bound=Job)


def ask(model: type[J], address: str, **key: Any) -> J:
    """The job, which is new if nobody has asked for it before."""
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
    unheard = type(job)._default_manager.filter(pk=job.pk, asked_at__lt=now - ASK_AGAIN_AFTER)
    if job.result is None and unheard.update(asked_at=now):
        _send(job)


def do_once(model: type[J], pk: object, work: Callable[[J], Json]) -> None:
    now, this = timezone.now(), model._default_manager.filter(pk=pk)
    is_free = Q(started_at=None) | Q(started_at__lt=now - GIVEN_UP_AFTER)
    if this.filter(is_free, result__isnull=True).update(started_at=now):
        this.update(result=work(this.get()))


def _send(job: Job) -> None:
    send_task(f"analysis.{job._meta.model_name}", job.pk, LAB_QUEUE)
