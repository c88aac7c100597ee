from tests.site.permissions import EVERYBODY

ROUTES = [("GET", "/clubs", None, EVERYBODY)]
