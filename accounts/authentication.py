"""Who is calling a route. Programs send a token, and pages send a cookie."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_protect
from ninja.security.base import AuthBase

from accounts import sanctions, tokens
from accounts.models import User
from accounts.visitors import View, known_user, visitor
from common.refusals import RefusedError


def identify_caller(view: View) -> View:
    """Runs before every route, open ones too: a bad token or a forged POST is always refused."""

    @wraps(view)
    def route(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if authorization := request.headers.get("Authorization"):
            request.user = tokens.bearer(authorization).user
            if request.method == "POST":
                sanctions.check_not_banned(request.user)
        elif user := visitor(request):
            _check_page_is_for(user, request)
            # Another site can make a browser send its cookie, but never a token.
            return csrf_protect(view)(request, **arguments)
        return view(request, **arguments)

    return route


def _check_page_is_for(user: User, request: HttpRequest) -> None:
    """A page names the user for whom it was rendered, so that an old tab never acts as another."""
    expected = request.headers.get("X-User-Id")
    if expected and expected != str(user.pk):
        message = "Somebody else has signed in in this browser. Reload the page."
        raise RefusedError("other_user", message, 401)


class _NeedsUser(AuthBase):
    """Refuses a caller who is nobody. ninja describes each subclass under its class's name."""

    def __call__(self, request: HttpRequest) -> User:
        return known_user(request)


class token(_NeedsUser):  # noqa: N801
    openapi_type, openapi_scheme = "http", "bearer"


class cookie(_NeedsUser):  # noqa: N801
    openapi_type, openapi_in, openapi_name = "apiKey", "cookie", "sessionid"
    openapi_description = "A POST also needs X-CSRFToken."
