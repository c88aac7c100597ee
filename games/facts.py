"""Tells other apps when a match is finished, judged or voided, without knowing those apps.

`publish` stores one `Delivery` row for each follower, in the transaction that makes the fact true.
A worker calls the follower and deletes the row in one transaction. A row stays until then, so
neither a crash, a lost task nor rows that commit out of order can make a follower miss a fact.
"""

import logging
from collections.abc import Callable
from datetime import timedelta
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from common.handoff import RUN_QUEUE, send_task
from common.locks import exclusive
from games.models import Delivery, Match

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 200
RETRY_AFTER = timedelta(minutes=1)


class Fact(StrEnum):
    FINISHED = "finished"
    """The match has ended, or its room has closed before the deal. See `Match.ending`."""
    JUDGED = "judged"
    """The verifier has given a verdict, or has given one again. See `Match.verdict`."""
    VOIDED = "voided"
    """A moderator has voided the match, or has undone that. See `Match.voided`."""
    MEASURED = "measured"
    """A worker has stored how much of a valid match was luck. See `Match.figures`."""


class Follower(NamedTuple):
    """A function that a worker calls after each of some facts. An app adds it in `ready()`:

        def update_standings(match: Match) -> None:
            counts = match.verdict == "valid" and not match.voided
            Pairing.objects.filter(match=match).update(counts=counts)

        FOLLOWERS["clubs.standings"] = Follower({Fact.JUDGED, Fact.VOIDED}, update_standings)

    The function gets the match as it is now, which may be later than the fact. It must therefore
    act on the match's fields, and do no harm if it sees the same match again. Calls to one
    follower never overlap. Each runs in a transaction, so hand any long work to a task.
    """

    facts: set[Fact]
    handle: Callable[[Match], None]


FOLLOWERS: dict[str, Follower] = {}
"""By name. Waiting deliveries store the name, so renaming a follower needs a data migration."""


def publish(fact: Fact, match_id: str) -> None:
    """Call it inside the transaction that makes the fact true. With no follower, it is free."""
    names = [name for name, follower in FOLLOWERS.items() if fact in follower.facts]
    if names:
        Delivery.objects.bulk_create(Delivery(follower=name, match_id=match_id) for name in names)
        transaction.on_commit(partial(send_task, "games.deliver_facts", match_id, RUN_QUEUE))


@shared_task(name="games.deliver_facts")
def deliver(match_id: str | None = None) -> None:
    """Makes one match's deliveries. Beat calls it with no match, to retry and to catch up."""
    due = Delivery.objects.filter(follower__in=FOLLOWERS, due_at__lte=timezone.now())
    if match_id:
        due = due.filter(match=match_id)
    for delivery in due.order_by("due_at", "pk")[:MOST_AT_ONCE]:
        row = Delivery.objects.filter(pk=delivery.pk)
        try:
            with exclusive(f"follower:{delivery.follower}"):
                if row.delete()[0]:  # Otherwise another worker has just made this delivery.
                    FOLLOWERS[delivery.follower].handle(delivery.match)
        except Exception:
            logger.exception("The delivery of %s failed, and will be tried again.", delivery)
            row.update(due_at=timezone.now() + RETRY_AFTER)
