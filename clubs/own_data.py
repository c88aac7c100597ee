"""What clubs and events hold about one person, for their export and their account's deletion."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from clubs.events import entries
from clubs.membership import roster


def lists(user: User) -> dict[str, tuple[QuerySet[Any], tuple[str, ...]]]:
    """The rows of each list in the export, and their fields."""
    return {
        "clubs": (user.club_places.all(), ("club", "club__name", "role", "joined_at")),
        "events": (user.entries.all(), ("event", "event__name", "place", "points", "joined_at")),
        "events_organised": (user.events_organised.all(), ("id", "name", "created_at")),
    }


def forget(user: User) -> None:
    """Their results stay in the standings, under the account's anonymous name."""
    entries.forget(user)
    roster.forget(user)
