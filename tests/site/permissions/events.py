"""The guest runs {event} in the club of clubs.py. The member and Other play at {club_table}."""

import time

from tests.site.permissions import EVERYBODY, IN_GOOD_STANDING, NOT_BANNED, USERS
from tests.site.permissions.clubs import INSIDERS, INVITED
from tests.support.events import Evening

NEW = {"name": "Ours", "game": "eights", "format": "arena"}
WATCHERS = "guest member moderator"
ROUTES = [
    *[("GET", path, None, EVERYBODY) for path in ("/events", "/events/new", "/events/daily")],
    ("GET", "/api/v1/events/daily", None, EVERYBODY),
    ("GET", "/api/v1/entries", None, USERS),
    ("POST", "/events/new", {"title": "Ours"}, NOT_BANNED),
    ("POST", "/events/new?club={club}", {"title": "Ours"}, "guest"),
    ("POST", "/api/v1/events", NEW, IN_GOOD_STANDING),
    ("POST", "/api/v1/events", NEW | {"club": "{club}"}, "guest"),
    *[
        ("GET", path, None, INSIDERS)
        for path in [
            "/events/{event}",
            "/events/{event}/live?invite={club_invite}",
            "/events/{event}/screen?invite={club_invite}",
            "/api/v1/events/{event}",
            "/api/v1/events/{event}/standings.csv",
            "/api/v1/events/{event}/calendar.ics",
        ]
    ],
    ("GET", "/events/{event}?invite={club_invite}", None, EVERYBODY),
    ("POST", "/events/{event}/join", {}, INSIDERS),
    ("POST", "/events/{event}/join", INVITED, "nobody guest member moderator"),
    *[("POST", f"/api/v1/events/{{event}}/{verb}", {}, INSIDERS) for verb in ("join", "leave")],
    *[
        ("POST", f"/api/v1/events/{{event}}/{verb}", {}, "guest")
        for verb in ("start", "pause", "bots", "end", "stop-repeating")
    ],
    ("POST", "/api/v1/events/{event}/extend", {"extra": 5}, "guest"),
    ("POST", "/api/v1/events/{event}/remove", {"name": "Other"}, "guest"),
    ("POST", "/api/v1/events/{event}/report", {"text": "x"}, "member"),
    ("GET", "/t/{club_table}", None, WATCHERS),
    ("GET", "/api/v1/matches/{club_table}", None, WATCHERS),
    ("GET", "/api/v1/matches/{club_table}/hands", None, WATCHERS),
    ("GET", "/api/v1/matches/{club_table}/players", None, WATCHERS),
    ("GET", "/api/v1/chat/watch:{club_table}", None, "guest moderator"),
]


def furnish(people, facts):
    players, soon = [people["member"], people["other"]], time.time() + 600
    evening = Evening(players, people["guest"], club=facts["club"], starts_at=soon).start()
    return {"event": evening.id, "club_table": evening.tables()[0].id}
