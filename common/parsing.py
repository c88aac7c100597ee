"""Reading JSON bodies, and the values in a query string or a form, which are always text."""

import json
from collections.abc import Collection

from django.http import HttpRequest, QueryDict

from common.refusals import RefusedError
from engine.errors import MalformedError, quoted
from engine.shapes import Json, as_object, as_whole_between, as_word

LAST_ID = 2**62


def parse_object(data: str | bytes, what: str) -> Json:
    try:
        return as_object(json.loads(data), what)
    except (ValueError, RecursionError) as error:
        raise MalformedError(f"{what} is not JSON: {error}") from None


def json_body(request: HttpRequest, limit: int) -> Json:
    """The body's fields, whatever its Content-Type says. An empty body has none."""
    body = request.read(limit + 1)
    if len(body) > limit:
        raise RefusedError("too_large", f"The body is at most {limit:,} bytes.", 413)
    fields = parse_object(body, "The body") if body.strip() else {}
    # Many clients write a field that they leave out as null.
    return {name: value for name, value in fields.items() if value is not None}


def parse_whole(text: str, what: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise MalformedError(f"{what} must be a whole number, not {quoted(text)}.") from None


def as_one_of(value: object, what: str, known: Collection[str]) -> str:
    word = as_word(value, what)
    if word not in known:
        raise MalformedError(f"{what} is one of {', '.join(known)}, not {quoted(word)}.")
    return word


def whole_number(query: QueryDict, field: str, *, default: int, low: int, high: int) -> int:
    text, what = query.get(field, ""), f"`{field}`"
    return as_whole_between(parse_whole(text, what), what, low, high) if text.strip() else default


def one_of(query: QueryDict, field: str, known: Collection[str]) -> str:
    """One of the known words. The first is the default."""
    return as_one_of(query.get(field, "").strip() or next(iter(known)), f"`{field}`", known)
