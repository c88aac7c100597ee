"""The page that shows a new recovery code or API token."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.views.decorators.csrf import csrf_exempt

from accounts import repeats, tokens
from accounts.models import Token, User
from accounts.visitors import View, become, visitor

SHOWN_FOR = timedelta(minutes=10)
WORDS = {Token.Purpose.RECOVERY.value: "recovery code", Token.Purpose.API.value: "API token"}


def show_once(request: HttpRequest, purpose: str, secret: str) -> HttpResponse:
    response = render(request, "accounts/secret.html", {"what": WORDS[purpose], "secret": secret})
    add_never_cache_headers(response)
    return response


def show_recovery_code(request: HttpRequest, user: User, form: str) -> HttpResponse:
    return show_once(request, Token.Purpose.RECOVERY, tokens.issue_recovery_code(user, form))


def same_secret_twice(*fields: str) -> Callable[[View], Callable[..., HttpResponseBase]]:
    """Makes a view that issues a secret safe to call twice with the same form.

    The second request is shown the secret that the first one made, and the view is not run again.
    `fields` names the fields that identify the form. By default all of them do.
    """

    def decorate(view: View) -> Callable[..., HttpResponseBase]:
        @csrf_exempt
        @wraps(view)
        def guarded(request: HttpRequest) -> HttpResponseBase:
            if request.method != "POST":
                return repeats.csrf_refusal(request, view) or view(request)
            form = repeats.fingerprint(request, *fields)
            with repeats.one_at_a_time(tokens.digest_of(form)):
                made = tokens.made_by(form)
                own = made.filter(user=visitor(request)).first()
                if not own and (refusal := repeats.csrf_refusal(request, view)):
                    return refusal
                # Setting a password replaces the session, and the browser may have lost the answer
                # with the new cookie. The repeated form contains the new password, so it is safe to
                # sign that browser in.
                lost = made.filter(purpose=Token.Purpose.RECOVERY)
                if token := own or (lost.first() if fields or not visitor(request) else None):
                    return _show_again(request, token, form)
                return view(request)

        return guarded

    return decorate


def _show_again(request: HttpRequest, token: Token, form: str) -> HttpResponse:
    if token.created_at < timezone.now() - SHOWN_FOR:
        what = WORDS[token.purpose]
        messages.success(request, f"That was done already. The {what} that you saw still works.")
        return redirect("account")
    current = visitor(request)
    if not current or (current.pk, current.password) != (token.user_id, token.user.password):
        become(request, token.user)
    return show_once(request, token.purpose, tokens.secret_of(token, form))
