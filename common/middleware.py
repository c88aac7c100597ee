"""Turns a refusal or an outage into JSON under /api/, and into a page everywhere else."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt

from common.database import is_outage, unavailable
from common.refusals import REFUSALS, Refusal, RefusedError, refusal_json, refusal_status

RETRY_SECONDS = 5


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = refusal_status(refusal)
    if request.path.startswith("/api/"):
        return JsonResponse(refusal_json(refusal), status=status)
    return render(request, "refused.html", {"message": str(refusal)}, status=status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That did not come from a page of this site. Allow cookies, reload, and try again."
    # Django compares the tokens last, so this reason means that the origin and cookie were good.
    if reason.endswith(" incorrect."):
        message = (
            "That page is out of date, because somebody has signed in from another tab. "
            "Nothing was done. Go back, reload the page, and try again."
        )
    return refuse(request, RefusedError("csrf", message, 403))


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return refuse(request, RefusedError("not_found", "There is no such route.", 404))


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which also hears of an outage that a middleware meets."""
    return _out_of_service(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's `handler400`. Django blames the request when a session cannot be saved."""
    return _out_of_service(request, exception) or defaults.bad_request(request, exception)


def _out_of_service(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The answer, if an outage led to this error."""
    while not is_outage(error):
        if error is None:
            return None
        error = error.__context__
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse(refusal_json(unavailable()), status=503)
    else:
        # Without the request, since the visitor and their tables are in the database.
        context = {"message": str(unavailable()), "reloads": request.method == "GET"}
        response = HttpResponse(render_to_string("unavailable.html", context), status=503)
        if context["reloads"]:
            response["Refresh"] = RETRY_SECONDS
    response["Retry-After"] = RETRY_SECONDS
    return response


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, REFUSALS):
            return refuse(request, error)
        return _out_of_service(request, error)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # ninja refuses a wrong method in plain text, and has no hook for changing that.
        if response.status_code == 405 and request.path.startswith("/api/"):
            allowed = response["Allow"]
            message = f"This route takes {allowed}."
            response = refuse(request, RefusedError("method_not_allowed", message, 405))
            response["Allow"] = allowed
        return response
