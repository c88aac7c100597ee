"""Clearing away rooms that were never dealt, and guests who never played."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, ManyToOneRel, OuterRef, Q, QuerySet

from accounts.models import User
from games.models import LogEntry, Match
from table.events import Ending

KEPT_FOR = timedelta(days=30)
AT_ONCE = 500
GOES_WITH_A_ROOM = {"games.Seat", "games.LogEntry", "daily.Attempt"}
GOES_WITH_A_GUEST = {"accounts.Token", "chat.Membership", "verify.Commitment"}
"""Any other row that names a guest keeps them: a seat, a friend, a message, a run or a report."""


def clear_away(now: datetime) -> bool:
    """Clears a batch of each. Says whether there may be more."""
    long_ago = now - KEPT_FOR
    rooms = Match.objects.filter(ending=Ending.NEVER_DEALT.value, finished_at__lt=long_ago)
    guests = User.objects.filter(
        Q(seen_at=None) | Q(seen_at__lt=long_ago),
        # Somebody who sat and stood up again has no seat, but the log cannot be read without them.
        ~Exists(LogEntry.objects.filter(user_id=OuterRef("pk"))),
        kind=User.Kind.GUEST,
        joined_at__lt=long_ago,
    )
    cleared = _clear(rooms, GOES_WITH_A_ROOM), _clear(guests, GOES_WITH_A_GUEST)
    return AT_ONCE in cleared


def _clear(rows: QuerySet[Any], goes_too: set[str]) -> int:
    for link in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.field.model._meta.label not in goes_too:
            naming = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            rows = rows.filter(~Exists(naming))
    with transaction.atomic():
        # Locked, and then looked at again, in case one has come back in the meantime.
        chosen = list(rows.select_for_update(of=["self"]).values_list("pk", flat=True)[:AT_ONCE])
        rows.filter(pk__in=chosen).delete()
    return len(chosen)
