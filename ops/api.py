"""Joins the apps' routes into /api/v1, and writes their OpenAPI description."""

from functools import cache
from typing import Any, NoReturn

import msgspec
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Router
from ninja.errors import ValidationErrorContext
from ninja.operation import Operation
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from accounts.authentication import cookie, identify_caller, token
from common.api import answers_with, with_warnings
from engine.errors import MalformedError
from engine.shapes import Json

APPS = (
    "accounts",
    "games",
    "verify",
    "ratings",
    "chat",
    "moderation",
    "analysis",
    "training.daily",
    "training.ladder",
    "training.puzzles",
    "clubs.events",
    "clubs.membership",
)
ABOUT = (
    "The HTTP API of a card room where every deal can be checked. Play itself is on a WebSocket, "
    "which docs/api.md describes. Answers may gain fields. In a request, a field that is null "
    "counts as left out, and a name from a fixed list may have any case. A field that is unknown "
    "or has no effect is named in the answer's `warnings`. While the database is down, any route "
    "answers 503 with the code `unavailable`."
)


class Refusal(TypedDict):
    """`code` is for programs and stays fixed. `message` is for people."""

    code: str
    message: str


class Api(NinjaAPI):
    def set_default_exception_handlers(self) -> None:
        """Sets none. `RefusalMiddleware` answers for routes and pages alike."""

    def validation_error_from_error_contexts(
        self, error_contexts: list[ValidationErrorContext[Any]]
    ) -> NoReturn:
        """A field with no `Check` of its own is refused in pydantic's words."""
        error = error_contexts[0].pydantic_validation_error.errors()[0]
        raise MalformedError(f"`{error['loc'][-1]}`: {error['msg']}.")

    def get_operation_url_name(self, operation: Operation, router: Router) -> str:
        """Routes share their URL namespace with pages."""
        return self.get_openapi_operation_id(operation)


api = Api(
    title="Fairhand",
    version="1",
    description=ABOUT,
    servers=[{"url": "/api/v1"}],
    # A route needs a user unless it says `auth=None`.
    auth=[token(), cookie()],
    # This also turns off ninja's interactive page, which loads scripts from another site.
    openapi_url=None,
    openapi_extra={"security": []},
)
api.add_decorator(identify_caller, mode="view")
api.add_decorator(with_warnings)
for module in (*(f"{app}.api" for app in APPS), "pages.replay_files"):
    api.add_router("", f"{module}.router")


@api.get("openapi.yaml", auth=None, openapi_extra=answers_with("application/yaml"))
def openapi(request: HttpRequest) -> HttpResponse:
    """This description, in OpenAPI 3.1."""
    return HttpResponse(_description_in_yaml(), content_type="application/yaml")


def description() -> Json:
    described = api.get_openapi_schema(path_prefix="")
    body = {"content": {"application/json": {"schema": TypeAdapter(Refusal).json_schema()}}}
    described["components"]["responses"] = {"Refusal": {"description": "Refused", **body}}
    for path in described["paths"].values():
        for operation in path.values():
            answers = {str(status): each for status, each in operation["responses"].items()}
            operation["responses"] = answers | {"4XX": {"$ref": "#/components/responses/Refusal"}}
    return described


@cache
def _description_in_yaml() -> bytes:
    return msgspec.yaml.encode(description())


# ninja adds a view at the root, whose 404 is a page. Without it, `no_such_route` answers in JSON.
urlpatterns = [each for each in api.urls[0] if getattr(each, "name", "") != "api-root"]
