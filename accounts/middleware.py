from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts import sanctions
from accounts.visitors import GUEST_TO_KEEP, KEPT_GUEST_COOKIE, guest_left_behind, visitor
from common.middleware import refuse
from common.refusals import RefusedError


class RenewSessionMiddleware(MiddlewareMixin):
    """Renews the cookie once a day, so that a guest who keeps visiting never loses their name."""

    def process_request(self, request: HttpRequest) -> None:
        today = timezone.now().date().isoformat()
        if request.user.is_authenticated and request.session.get("seen") != today:
            request.session["seen"] = today


class KeptGuestMiddleware(MiddlewareMixin):
    """Keeps a guest in a cookie of its own, which outlasts the session that replaced them."""

    def process_request(self, request: HttpRequest) -> None:
        if (
            request.method == "GET"
            and not visitor(request)
            and (guest := guest_left_behind(request))
        ):
            login(request, guest)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.session.modified and (guest_key := request.session.pop(GUEST_TO_KEEP, None)):
            response.set_signed_cookie(
                KEPT_GUEST_COOKIE,
                guest_key,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


class BanMiddleware(MiddlewareMixin):
    """A banned person can read the site, appeal, take their data and leave. Nothing else."""

    STILL_OPEN = ("standing", "sign-out", "delete-account")

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        route = request.resolver_match.url_name if request.resolver_match else None
        changes_things = request.method == "POST" or request.path.startswith("/admin/")
        if changes_things and route not in self.STILL_OPEN and (user := visitor(request)):
            try:
                sanctions.check_not_banned(user)
            except RefusedError as refusal:
                return refuse(request, refusal)
        return None
