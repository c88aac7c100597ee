"""Tells other apps when a match is finished, judged or voided, without knowing those apps.

`publish` stores one `Delivery` row for each follower, in the transaction that makes the fact true.
A worker calls the follower and deletes the row in one transaction. A row stays until then, so
neither a crash, a lost task nor rows that commit out of order can make a follower miss a fact.
"""

import logging
from collections.abc import Callable, Collection
from datetime import timedelta
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from celery import shared_task
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from common import statements
from common.database import among, as_json
from common.handoff import RUN_QUEUE, GroupSender
from common.locks import exclusive
from common.statements import Argument, Statement
from games.models import Delivery, Match, matches_with_id
from table.terms import Source

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 200
RETRY_AFTER = timedelta(minutes=1)
TAKE_DELIVERY = "DELETE FROM games_delivery WHERE id = %s RETURNING id"

sender = GroupSender("games.deliver_facts", RUN_QUEUE)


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
    follower never overlap. They run in a transaction, so hand any long work to a task.
    """

    facts: set[Fact]
    handle: Callable[[Match], None]
    sources: Collection[Source] = tuple(Source)
    """It need not be called for a match from any other source."""


FOLLOWERS: dict[str, Follower] = {}
"""By name. Waiting deliveries store the name, so renaming a follower needs a data migration."""


def publish(fact: Fact, match_id: str, source: str = "") -> None:
    """Call it inside the transaction that makes the fact true. With no follower, it is free."""
    names = [
        name
        for name, follower in FOLLOWERS.items()
        if fact in follower.facts and (not source or source in follower.sources)
    ]
    if names:
        statements.insert(*(Delivery(follower=name, match_id=match_id) for name in names))
        transaction.on_commit(partial(sender.send, match_id))


@shared_task(name="games.deliver_facts")
def deliver(match_id: str | None = None, *more: str) -> None:
    """Makes these matches' deliveries. Beat calls it with no match, to retry and to catch up."""
    if match_id:
        found = _due_for(as_json([match_id, *more]), timezone.now())
        due = [each for each in found if each.follower in FOLLOWERS]
    else:
        known = Delivery.objects.filter(follower__in=FOLLOWERS, due_at__lte=timezone.now())
        due = list(known.order_by("due_at", "pk")[:MOST_AT_ONCE])
    for name in dict.fromkeys(each.follower for each in due):
        theirs = [each for each in due if each.follower == name]
        # The sweep's deliveries may be the ones that failed before, so each goes alone.
        for group in [theirs] if match_id else [[each] for each in theirs]:
            _deliver_together(name, group)


def _deliver_together(name: str, group: list[Delivery]) -> None:
    try:
        with exclusive(f"follower:{name}"):
            for delivery in group:
                # If the row has gone, another worker has just made this delivery.
                if statements.run(TAKE_DELIVERY, [delivery.pk]):
                    FOLLOWERS[name].handle(matches_with_id(delivery.match_id)[0])
    except Exception:
        if len(group) > 1:
            for delivery in group:  # One bad match must not hold up the others.
                _deliver_together(name, [delivery])
            return
        logger.exception("The delivery of %s failed, and will be tried again.", group[0])
        Delivery.objects.filter(pk=group[0].pk).update(due_at=timezone.now() + RETRY_AFTER)


@Statement
def _due_for(match_ids: Argument, now: Argument) -> QuerySet[Delivery]:
    theirs = Delivery.objects.filter(match__in=among(match_ids, "text"))
    return theirs.filter(due_at__lte=now).order_by("due_at", "pk")
