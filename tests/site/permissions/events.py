from tests.site.permissions import EVERYBODY

ROUTES = [("GET", "/events", None, EVERYBODY)]
