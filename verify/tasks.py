from datetime import timedelta

from celery import shared_task
from django.db.models import Q, QuerySet
from django.utils import timezone

from common.database import among, as_json
from common.handoff import EXPERT_QUEUE, QUICK_QUEUE, RUN_QUEUE
from common.statements import Argument, Statement
from games.experts import has_experts
from games.models import Match
from verify.device_runs import forget_expired
from verify.matches import verify_match

SWEEP_AFTER = timedelta(seconds=5)
SWEEP_AT_MOST = 200
LONG_SEALED_LOG = 2000
"""In events, which is about 80 hands. Redoing their shuffles takes a second."""


def _is_slow() -> Q:
    # Only a sealed match has no master seed.
    return Q(has_experts()) | Q(master="", position__gt=LONG_SEALED_LOG)


@Statement
def _slow_among(match_ids: Argument) -> QuerySet[Match, tuple[str]]:
    return Match.objects.filter(_is_slow(), pk__in=among(match_ids, "text")).values_list("pk")


@shared_task(name="verify.match")
def verify(match_id: str, *more: str) -> None:
    """If one match fails, the rest of its group are left to the sweep, which sends each alone."""
    slow = {pk for (pk,) in _slow_among(as_json([match_id, *more]))}
    for each in (match_id, *more):
        if each in slow:
            verify_with_experts.apply_async((each,), queue=EXPERT_QUEUE)
        else:
            verify_match(each)


@shared_task(name="verify.match_with_experts")
def verify_with_experts(match_id: str) -> None:
    verify_match(match_id)


@shared_task(name="verify.sweep")
def sweep() -> None:
    """Queues every match that still awaits its verdict, in case its first task was lost."""
    pending = Match.objects.unverified().filter(finished_at__lt=timezone.now() - SWEEP_AFTER)
    for send, queue, matches in [
        (verify.apply_async, QUICK_QUEUE, pending.filter(~_is_slow(), is_run=False)),
        (verify.apply_async, RUN_QUEUE, pending.filter(~_is_slow(), is_run=True)),
        (verify_with_experts.apply_async, EXPERT_QUEUE, pending.filter(_is_slow())),
    ]:
        oldest = matches.order_by("finished_at")[:SWEEP_AT_MOST]
        for match_id in oldest.values_list("pk", flat=True):
            send((match_id,), queue=queue, expires=60)
    forget_expired()
