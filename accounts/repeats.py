"""Helps a view to recognise a form that is sent twice.

That happens after a double click or a reload, or when the browser lost the first answer.
"""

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
"""Django gives each page a different value, so a repeated value means a repeated form."""

_locks = [threading.Lock() for _ in range(256)]


def fingerprint(request: HttpRequest, *fields: str) -> str:
    """A keyed hash of these fields of the form, or of all of them.

    A repeat has the same hash. Treat it as a secret, like the fields themselves.
    """
    sent = [(field, request.POST.get(field, "")) for field in fields or sorted(request.POST)]
    text = json.dumps([request.path, sent])
    return salted_hmac("fairhand.form", text, algorithm="sha256").hexdigest()


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """Makes a request wait for any other, in any process, that holds the lock of this name.

    Do not nest it: different names can share a thread lock, which would deadlock. It opens no
    transaction, because on SQLite that would stall every game while a password is hashed.
    """
    with _locks[hash(name) % len(_locks)], one_process_at_a_time(name):
        yield


def csrf_refusal(
    request: HttpRequest, view: Callable[..., HttpResponse]
) -> HttpResponseBase | None:
    """Runs Django's CSRF check, and returns its 403 response or None.

    Signing in changes the CSRF token, so a form that signed somebody in fails the check when it is
    sent again. A view that wants to recognise such a repeat is marked `csrf_exempt`, looks for the
    repeat first, and calls this for every other request.
    """
    return CsrfViewMiddleware(view).process_view(request, view, (), {})
