"""Forms that arrive twice: from a double click, a reload, or a browser that lost the answer."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import CsrfViewMiddleware
from django.utils.crypto import salted_hmac

from common.locks import one_process_at_a_time

PAGE_FIELD = "csrfmiddlewaretoken"
"""Django masks this afresh for each page, so it tells a form sent again from a new one."""

_locks = [threading.Lock() for _ in range(256)]


def fingerprint(request: HttpRequest, *fields: str) -> str:
    """Stands for what was sent in these fields, or in all of them. It is as secret as they are."""
    sent = [(field, request.POST.get(field, "")) for field in fields or sorted(request.POST)]
    text = json.dumps([request.path, sent])
    return salted_hmac("fairhand.form", text, algorithm="sha256").hexdigest()


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """Makes the second of two requests wait for the first. Do not nest it.

    It opens no transaction: on SQLite, one would hold up every table while a password is hashed.
    """
    with _locks[hash(name) % len(_locks)], one_process_at_a_time(name):
        yield


def csrf_refusal(
    request: HttpRequest, view: Callable[..., HttpResponse]
) -> HttpResponseBase | None:
    """Django's own check, for a view that has a better answer for a form that it has obeyed.

    Signing in changes the CSRF token, so the form that did so fails the check a second time.
    """
    return CsrfViewMiddleware(view).process_view(request, view, (), {})
