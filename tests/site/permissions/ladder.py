from tests.site.permissions import EVERYBODY

ROUTES = [("GET", "/ladder", None, EVERYBODY)]
