from tests.site.permissions import EVERYBODY, IN_GOOD_STANDING, NOT_BANNED

ROUTES = [
    ("GET", "/ladder", None, EVERYBODY),
    ("POST", "/ladder/play", {"game": "eights"}, NOT_BANNED),
    ("GET", "/api/v1/ladder?game=eights", None, EVERYBODY),
    ("POST", "/api/v1/ladder", {"game": "eights"}, IN_GOOD_STANDING),
]
