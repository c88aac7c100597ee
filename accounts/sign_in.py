"""Getting into an account, by password, recovery code, email or personal link."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.cache import add_never_cache_headers
from django.utils.decorators import method_decorator
from django.views.decorators.csrf import csrf_exempt
from redis import RedisError

from accounts import mail, passwords, repeats, tokens, users
from accounts.names import name_key
from accounts.shown_once import same_secret_twice, show_recovery_code
from accounts.visitors import become, next_page, visitor
from common.clients import client_of
from common.limits import Limit
from common.refusals import RefusedError

FAILED_BY_A_CLIENT = Limit("failed sign-ins", count=30, seconds=600)
FAILED_FOR_A_NAME = Limit("failed sign-ins for that handle", count=10, seconds=600)
# Wrong codes are counted by client only. A code is too long to guess, and a count for each handle
# would let a stranger lock its owner out.
FAILED_RECOVERIES = Limit("wrong recovery codes", count=30, seconds=600)
RESET_EMAILS = Limit("reset emails", count=5, seconds=600)
ONE_EMAIL_SECONDS = 60
RECOVERY_FIELDS = ("username", "code", "password")


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        self.user_cache = users.with_password(typed.get("username", ""), typed.get("password", ""))
        if self.user_cache is None:
            raise self.get_invalid_login_error()
        return typed


@method_decorator(csrf_exempt, name="dispatch")
class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)  # It checks the CSRF token itself.
        if response.status_code == 403 and (user := visitor(request)):
            # Signing in changed the CSRF token. If the form names the user who is now signed in, it
            # is a repeat or comes from another tab, so treat it as a success.
            named = users.holders_of(request.POST.get("username", ""))
            if named.filter(pk=user.pk).exists():
                return redirect(self.get_success_url())
        return response

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            FAILED_BY_A_CLIENT.spend(client_of(request))
            FAILED_FOR_A_NAME.spend(_handle_key(request.POST.get("username", "")))
        except RefusedError as refusal:
            form = SignInForm(initial={"username": request.POST.get("username", "")})
            context = self.get_context_data(form=form, error=refusal)
            return self.render_to_response(context, status=refusal.status)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        user, typed = form.get_user(), self.request.POST["username"]
        FAILED_BY_A_CLIENT.refund(client_of(self.request))
        FAILED_FOR_A_NAME.refund(_handle_key(typed))
        become(self.request, user)
        if name_key(typed) != user.key:
            messages.success(
                self.request, f"You now play as {user.name}. Either name signs you in."
            )
        return redirect(self.get_success_url())


@same_secret_twice(*RECOVERY_FIELDS)
def recover(request: HttpRequest) -> HttpResponse:
    handle, code, password = (request.POST.get(field, "") for field in RECOVERY_FIELDS)
    context: dict[str, Any] = {"can_email": settings.CAN_SEND_EMAIL, "handle": handle, "code": code}
    if request.method != "POST":
        return render(request, "accounts/recover.html", context)
    try:
        FAILED_RECOVERIES.spend(client_of(request))
        token = tokens.find_recovery_code(users.holders_of(handle), code)
        FAILED_RECOVERIES.refund(client_of(request))
        user = users.recover(token, password)
    except RefusedError as refusal:
        context["error"] = str(refusal)
        response = render(request, "accounts/recover.html", context, status=refusal.status)
        add_never_cache_headers(response)
        return response
    for name in (handle, user.name):
        FAILED_FOR_A_NAME.clear(_handle_key(name))
    become(request, user)
    return show_recovery_code(request, user, repeats.fingerprint(request, *RECOVERY_FIELDS))


class EmailReset(auth_views.PasswordResetView):
    template_name = "accounts/email_reset.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.CAN_SEND_EMAIL:
            raise RefusedError("not_found", "This site sends no email. Use a recovery code.", 404)
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        email = form.cleaned_data["email"]
        key = tokens.digest_of(email.casefold())
        try:
            RESET_EMAILS.spend(client_of(self.request))
            RESET_EMAILS.spend(key)
            if _is_first_request(key):
                mail.send_reset_links(form.get_users(email))
        except RefusedError as refusal:
            with suppress(RedisError):
                cache.delete(f"emailed:{key}")
            return self.render_to_response(self.get_context_data(form=form, error=refusal))
        messages.success(self.request, "If an account has that address, a link is on its way.")
        return redirect("sign-in")


class NewPassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("sign-in")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            return super().dispatch(request, *args, **kwargs)
        form = tokens.digest_of(repeats.fingerprint(request))
        with repeats.one_at_a_time(form):
            # Read the session from the database again: the first of two identical requests may have
            # saved it while this one waited for the lock.
            stored = type(request.session)(request.session.session_key)
            if stored.get("password_set_by") == form:
                return redirect("sign-in")
            return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            passwords.check_new(form.user, form.cleaned_data["new_password1"])
        except RefusedError as refusal:
            form.add_error("new_password1", str(refusal))
            return self.form_invalid(form)
        response = super().form_valid(form)
        users.sign_out_other_browsers(form.user)
        FAILED_FOR_A_NAME.clear(_handle_key(form.user.name))
        self.request.session["password_set_by"] = tokens.digest_of(
            repeats.fingerprint(self.request)
        )
        self.request.session.save()
        messages.success(self.request, f"Your password is set. Sign in as {form.user.name}.")
        return response


@csrf_exempt
def personal_link(request: HttpRequest, secret: str) -> HttpResponseBase:
    if (user := visitor(request)) and tokens.has_used_link(user, secret):
        return redirect(next_page(request))
    return repeats.csrf_refusal(request, _use_link) or _use_link(request, secret)


def _use_link(request: HttpRequest, secret: str) -> HttpResponse:
    # Only a POST uses the link up, because chat apps fetch links to preview them.
    if request.method != "POST":
        owner = tokens.personal_link_owner(secret, use_up=False)
        return render(request, "accounts/personal_link.html", {"owner": owner})
    form = request.POST.get(repeats.PAGE_FIELD, "")
    become(request, tokens.personal_link_owner(secret, use_up=True, form=form))
    return redirect(next_page(request))


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """The admin's own form has no rate limit, so staff use the site's."""
    return redirect_to_login(reverse("admin:index"))


def _is_first_request(email_key: str) -> bool:
    with suppress(RedisError):
        return cache.add(f"emailed:{email_key}", True, ONE_EMAIL_SECONDS)
    return True


def _handle_key(typed: str) -> str:
    return tokens.digest_of(name_key(typed))
