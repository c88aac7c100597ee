from engine.catalog import GAMES
from games import rings, rooms
from tests.site.permissions import EVERYBODY, NOT_BANNED

ROUTES = [
    ("GET", "/ring", None, EVERYBODY),
    ("POST", "/ring", {}, NOT_BANNED),
    ("GET", "/api/v1/matches/{ring}/ledger", None, EVERYBODY),
    ("GET", "/api/v1/matches/{ring}/ledger.csv", None, EVERYBODY),
]


def furnish(people, facts):
    plan = rings.ring_plan(GAMES["holdem"], 3, {}, clocked=False)
    return {"ring": rooms.open_room(plan, people["guest"]).pk}
