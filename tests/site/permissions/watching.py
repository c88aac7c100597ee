from tests.site.permissions import EVERYBODY

ROUTES = [
    ("GET", "/exhibition", None, EVERYBODY),
    ("GET", "/api/v1/matches", None, EVERYBODY),
]
