"""What the routes of every app share: the JSON body, common answers, and `warnings`.

A route is a django-ninja operation. It takes `body: JsonBody[SomeFields]` and
`query: Query[SomeQueryFields]`, under those two names, and returns a `JsonResponse`. ninja passes
a response on as it is, so `response=` only describes the answer. The tests check every answer
against that description, and a running site does not pay to validate it.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Annotated, Any, NotRequired, TypeVar

from django.http import HttpRequest, HttpResponse
from ninja.params import models
from typing_extensions import TypedDict

from common.fields import Fields, QueryFields
from common.parsing import json_body
from common.refusals import REFUSALS
from engine.shapes import Json

MOST_WARNINGS = 10
OPTIONAL_BODY = {"requestBody": {"required": False}}
NO_BODY, NO_QUERY = Fields(), QueryFields()
View = Callable[..., HttpResponse]


class Answer(TypedDict):
    """`warnings` names the request's fields that were ignored. It is left out if there are none."""

    warnings: NotRequired[list[str]]


class Made(Answer):
    """The new message or report."""

    id: int


class _BodyModel(models.BodyModel):
    """ninja's own reads the whole body before any limit applies, and refuses an empty one."""

    @classmethod
    def get_request_data(cls, request: HttpRequest, api: object, path_params: Json) -> Json:
        fields: Any = cls.model_fields["body"].annotation
        return {"body": _read_body(request, fields.most_bytes)}


class Body(models.Body):  # type: ignore[misc]
    """ninja takes the place of a parameter, here "body", from this class's name."""

    _model = _BodyModel


F = TypeVar("F", bound=Fields)
JsonBody = Annotated[F, Body(...)]


def answers_with(media_type: str) -> Json:
    """The `openapi_extra` of a route whose answer is text, and not JSON."""
    return {"responses": {200: {"content": {media_type: {"schema": {"type": "string"}}}}}}


def with_warnings(view: View) -> View:
    """Adds `warnings` to a JSON answer if the request had fields that were ignored."""

    @wraps(view)
    def route(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if "body" not in arguments:
            # The route needs no body, so a bad one is no reason to refuse it.
            with suppress(*REFUSALS):
                _read_body(request, Fields.most_bytes)
        body, query = arguments.get("body", NO_BODY), arguments.get("query", NO_QUERY)
        sent = getattr(request, "body_fields", ())
        warnings = [*body.warnings(sent), *query.warnings(request.GET)]
        if len(warnings) > MOST_WARNINGS + 1:
            warnings[MOST_WARNINGS:] = [f"{len(warnings) - MOST_WARNINGS:,} more were ignored."]
        if warnings and response["Content-Type"] == "application/json":
            # The answer may be megabytes long, so it is extended and not decoded again.
            start = b"{" if response.content == b"{}" else response.content[:-1] + b", "
            response.content = start + f'"warnings": {json.dumps(warnings)}}}'.encode()
        return response

    return route


def _read_body(request: HttpRequest, limit: int) -> Json:
    fields = json_body(request, limit)
    request.body_fields = list(fields)  # type: ignore[attr-defined]
    return fields
