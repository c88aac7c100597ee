from tests.site.permissions import EVERYBODY

ROUTES = [("GET", "/puzzles", None, EVERYBODY)]
