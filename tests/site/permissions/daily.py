from datetime import timedelta

import time_machine
from django.utils import timezone

from engine.catalog import GAMES
from tests.site.permissions import EVERYBODY, IN_GOOD_STANDING, NOT_BANNED
from training.daily import deals

EIGHTS = {"game": "eights"}
ROUTES = [
    ("GET", "/daily", None, EVERYBODY),
    ("GET", "/daily/archive", None, EVERYBODY),
    ("GET", "/api/v1/daily?game=eights", None, EVERYBODY),
    ("POST", "/daily/play", {}, NOT_BANNED),
    ("POST", "/daily/practice?date={past_day}", {}, NOT_BANNED),
    ("POST", "/api/v1/daily", EIGHTS, IN_GOOD_STANDING),
    ("POST", "/api/v1/daily/practice", EIGHTS | {"date": "{past_day}"}, IN_GOOD_STANDING),
]


def furnish(people, facts):
    with time_machine.travel(timezone.now() - timedelta(days=1)):
        yesterday, _ = deals.publish(GAMES["eights"])
    return {"past_day": str(yesterday.date)}
