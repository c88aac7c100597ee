"""The account page and its forms."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import avatars, repeats, tokens, users
from accounts.models import Token, User
from accounts.shown_once import same_secret_twice, show_once, show_recovery_code
from accounts.visitors import guest_left_behind, known_user, next_page, user_or_new_guest
from common.limits import Limit
from common.refusals import RefusedError

ACCOUNT_CHANGES = Limit("changes", count=30, seconds=600)


@require_POST
def become_guest(request: HttpRequest) -> HttpResponse:
    user_or_new_guest(request)
    return redirect(next_page(request))


@same_secret_twice()
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user, error = known_user(request), None
    if request.method == "POST":
        try:
            ACCOUNT_CHANGES.spend(user.pk)
            submit = FORMS.get(request.POST.get("form", ""), _rename)
            return submit(request, user) or redirect("account")
        except RefusedError as refusal:
            user.refresh_from_db()
            error = refusal
    context = {
        "name": request.POST.get("name", user.name),
        "typed": request.POST,
        "error": error,
        "own_avatar": avatars.avatar_of(user),
        "faces": avatars.FACES,
        "colours": avatars.COLOURS,
        "can_email": settings.CAN_SEND_EMAIL,
        "api_tokens": user.tokens.filter(purpose=Token.Purpose.API).order_by("created_at"),
        "earlier_guest": None if user.is_guest else guest_left_behind(request),
    }
    return render(request, "accounts/account.html", context, status=error.status if error else 200)


def _rename(request: HttpRequest, user: User) -> None:
    before = user.name
    users.rename(user, request.POST.get("name", ""))
    told = f"You now play as {user.name}."
    if not user.is_guest and user.name != before:
        told += f" You can sign in as {user.name}, and still as {before}."
    messages.success(request, told)


def _choose_avatar(request: HttpRequest, user: User) -> None:
    avatars.choose(user, request.POST.get("face", ""), request.POST.get("colour", ""))
    messages.success(request, f"Your avatar is now the {user.face} on {user.colour}.")


def _claim(request: HttpRequest, user: User) -> HttpResponse:
    form = request.POST
    users.claim(user, form.get("name", ""), form.get("password", ""), form.get("email", ""))
    update_session_auth_hash(request, user)
    return show_recovery_code(request, user, repeats.fingerprint(request))


def _secure(request: HttpRequest, user: User) -> HttpResponse:
    form = request.POST
    users.check_own_password(user, form.get("current", ""))
    users.change_credentials(user, form.get("password", ""), form.get("email", user.email))
    update_session_auth_hash(request, user)
    return show_recovery_code(request, user, repeats.fingerprint(request))


def _new_token(request: HttpRequest, user: User) -> HttpResponse:
    label, form = request.POST.get("label", ""), repeats.fingerprint(request)
    return show_once(request, Token.Purpose.API, tokens.issue_api_token(user, label, form))


def _revoke_token(request: HttpRequest, user: User) -> None:
    tokens.revoke_api_token(user, request.POST.get("token", ""))
    messages.success(request, "That token no longer works.")


FORMS: dict[str, Callable[[HttpRequest, User], HttpResponse | None]] = {
    "avatar": _choose_avatar,
    "claim": _claim,
    "secure": _secure,
    "new-token": _new_token,
    "revoke-token": _revoke_token,
}
