"""The guest organises the private {club}. The member is in it, and the kicked player was."""

from clubs.membership import roster
from tests.site.permissions import EVERYBODY, IN_GOOD_STANDING, NOT_BANNED

INSIDERS = "guest member"
INVITED = {"invite": "{club_invite}"}
ROUTES = [
    ("GET", "/clubs", None, EVERYBODY),
    ("POST", "/clubs", {"club": "Ours"}, NOT_BANNED),
    ("GET", "/clubs/{club}", None, INSIDERS),
    ("GET", "/clubs/{club}?invite={club_invite}", None, EVERYBODY),
    ("GET", "/clubs/{club}/season.csv?invite={club_invite}", None, INSIDERS),
    ("GET", "/clubs/{club}/settings", None, "guest"),
    ("POST", "/clubs/{club}/settings", {"club": "Ours"}, "guest"),
    ("POST", "/clubs/{club}/join", INVITED, "nobody guest member moderator"),
    ("GET", "/api/v1/clubs", None, "guest member kicked banned moderator"),
    ("POST", "/api/v1/clubs", {"name": "Ours"}, IN_GOOD_STANDING),
    ("GET", "/api/v1/clubs/{club}", None, INSIDERS),
    ("POST", "/api/v1/clubs/{club}/join", {}, INSIDERS),
    ("POST", "/api/v1/clubs/{club}/join", INVITED, "guest member moderator"),
    ("POST", "/api/v1/clubs/{club}/leave", {}, INSIDERS),
    ("POST", "/api/v1/clubs/{club}/members", {"name": "Member", "role": "organiser"}, "guest"),
    ("POST", "/api/v1/clubs/{club}/settings", {"public": True}, "guest"),
    ("POST", "/api/v1/clubs/{club}/rules", {"game": "eights"}, "guest"),
    ("POST", "/api/v1/clubs/{club}/invite", {}, "guest"),
    ("POST", "/api/v1/clubs/{club}/season", {"season": 2}, "guest"),
    ("POST", "/api/v1/clubs/{club}/report", {"text": "x"}, "member"),
    ("GET", "/api/v1/chat/club:{club}", None, INSIDERS),
    ("POST", "/api/v1/chat/club:{club}/messages", {"text": "hi"}, INSIDERS),
]


def furnish(people, facts):
    club = roster.found(people["guest"], "Thursday cards")
    for role in ("member", "kicked", "other"):
        roster.join(people[role], club, club.invite)
    roster.set_role(people["guest"], club, people["kicked"], "removed")
    return {"club": club.pk, "club_invite": club.invite}
