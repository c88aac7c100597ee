from tests.site.permissions import EVERYBODY

ROUTES = [("GET", "/daily", None, EVERYBODY)]
