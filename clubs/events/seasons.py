"""A club's season table, which adds up the places in its finished events."""

from collections import defaultdict

from accounts.models import User
from clubs.events.models import Entrant
from clubs.membership.models import Club
from clubs.places import placed
from engine.shapes import Json


def table(club: Club, season: int) -> list[Json]:
    """An event gives a point for playing, and one for each person whom the player finished above.

    Ties go to more events won.
    """
    counted = Entrant.objects.filter(
        event__club=club, event__season=season, event__void=False, played__gt=0
    )
    counted = counted.exclude(state=Entrant.State.REMOVED).exclude(user__kind=User.Kind.BOT)
    fields = defaultdict(list)
    for event_id, user_id, name, own in counted.values_list("event", "user", "user__name", "place"):
        fields[event_id].append((user_id, name, own or 0))
    rows: dict[int, Json] = {}
    for field in fields.values():
        ranked = placed(field, lambda entrant: (-entrant[2],))
        # Of those who share a place, the last one's number says how many came below them all.
        below = {place: len(field) - number for number, (place, _) in enumerate(ranked, 1)}
        for place, (user_id, name, _) in ranked:
            blank = {"user_id": user_id, "name": name, "points": 0, "events": 0, "wins": 0}
            row = rows.setdefault(user_id, blank)
            row["points"] += 1 + below[place]
            row["events"] += 1
            row["wins"] += place == 1
    by_name = sorted(rows.values(), key=lambda row: row["name"])
    return [{"place": n, **row} for n, row in placed(by_name, lambda r: (r["points"], r["wins"]))]
