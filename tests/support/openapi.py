"""Holds the site's answers to its OpenAPI description."""

import json
import re
from functools import cache

from jsonschema import Draft202012Validator

from ops import api

PREFIX = "api/v1"
description = cache(api.description)


def path_of(route):
    """A Django route as OpenAPI writes it."""
    return re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route.removeprefix(PREFIX))


def followed(item):
    if "$ref" not in item:
        return item
    _, _, kind, name = item["$ref"].split("/")
    return description()["components"][kind][name]


def validate(value, schema):
    Draft202012Validator(schema | {"components": description()["components"]}).validate(value)


def check_answer(request, response):
    route = request.resolver_match.route if request.resolver_match else ""
    operation = description()["paths"].get(path_of(route), {}).get(request.method.lower())
    status = str(response.status_code)
    if operation is None and not status.startswith("4"):
        return  # test_openapi.py says what is missing, once.
    refusal = {"$ref": "#/components/responses/Refusal"}
    answers = operation["responses"] if operation else {"4XX": refusal}
    described = answers.get(status) or answers.get(f"{status[0]}XX")
    assert described, f"{request.method} /{route} is not described as answering {status}."
    kind = response["Content-Type"].partition(";")[0]
    content = followed(described)["content"]
    assert kind in content, f"{request.method} /{route} is not described as giving {kind}."
    if kind == "application/json":
        validate(json.loads(response.content), content[kind]["schema"])


def checking_middleware(get_response):
    def check(request):
        response = get_response(request)
        # The test client raises whatever lay behind a 500.
        if request.path.startswith(f"/{PREFIX}/") and response.status_code != 500:
            check_answer(request, response)
        return response

    return check
