"""Rates a freeze-out once, by final place. Its tables are never rated by themselves."""

from collections.abc import Sequence

from clubs.events.models import Entrant, Event
from ratings import ledger
from ratings.skill import match_weight

MOST_IN_ONE_ENTRY = 40
"""A ledger entry stores a row for each pair of its players, so a larger field is split."""
MINUTES_FOR_A_HAND = 1


def keys_of(event: Event, players: int) -> list[str]:
    return [f"event:{event.pk}:{n}" for n in range(-(-players // MOST_IN_ONE_ENTRY))]


def rate(event: Event, ranked: Sequence[tuple[int, Entrant]], stands: bool) -> None:
    """Counts the result, or voids it if it no longer `stands`. It is safe to repeat."""
    if event.casual or event.cut_short or any(entrant.is_bot for _, entrant in ranked):
        return
    places = [
        (entrant.user_id, place)
        for place, entrant in ranked
        if entrant.played and entrant.state != Entrant.State.REMOVED
    ]
    if len(places) < 2:
        return
    # The blinds double every second level.
    doubling = max(1, round(2 * event.minutes / MINUTES_FOR_A_HAND))
    weight = match_weight(event.rule_book.length(event.all_rules | {"level": doubling}))
    keys = keys_of(event, len(places))
    for number, key in enumerate(keys):
        if stands:
            # Each part is a cross-section of the field, from its top to its bottom.
            ledger.count_result(key, event.game, dict(places[number :: len(keys)]), weight)
        else:
            ledger.void_result(key)
