"""Who is making a request."""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from redis import RedisError

from accounts import presence, repeats, sanctions, tokens, users
from accounts.models import User
from common.clients import client_address
from common.limits import Limit
from common.refusals import RefusedError

NEW_GUESTS = Limit("new guests", count=300, seconds=600)
SAME_GUEST_SECONDS = 60
GUEST_TO_KEEP = "guest_to_keep"
KEPT_GUEST_COOKIE = f"{settings.SESSION_COOKIE_NAME}_guest"
View = Callable[..., HttpResponse]


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def known_user(request: HttpRequest) -> User:
    user = visitor(request)
    if user is None:
        raise RefusedError("unauthorized", "Sign in, or send Authorization: Bearer TOKEN.", 401)
    return user


def new_guest(request: HttpRequest, name: str) -> User:
    NEW_GUESTS.spend(client_address(request))
    return users.create_guest(name, sanctions.address_hash(client_address(request)))


def user_or_new_guest(request: HttpRequest) -> User:
    """The person behind a form. A newcomer becomes a guest, under the name that they typed."""
    user = visitor(request)
    if user is None:
        user = _guest_for_form(request)
        # The newcomer's other tabs hold this CSRF token, so it outlasts the sign-in.
        csrf_secret = request.META.get("CSRF_COOKIE")
        login(request, user)
        if csrf_secret:
            request.META["CSRF_COOKIE"] = csrf_secret
    return user


def _guest_for_form(request: HttpRequest) -> User:
    """Both halves of a double click come with no session, and must give one guest."""
    name = request.POST.get("name", "")
    if not request.POST.get(repeats.PAGE_FIELD):
        return new_guest(request, name)
    key = "guest:" + tokens.digest_of(repeats.fingerprint(request, repeats.PAGE_FIELD, "name"))
    with repeats.one_at_a_time(key):
        with suppress(RedisError):
            if guest := User.objects.filter(pk=cache.get(key), kind=User.Kind.GUEST).first():
                return guest
        guest = new_guest(request, name)
        with suppress(RedisError):
            cache.set(key, guest.pk, SAME_GUEST_SECONDS)
        return guest


def on_sign_out(request: HttpRequest, user: User | None, **signal: object) -> None:
    if user:
        # Django sends the signal first. The sockets must find the session gone.
        request.session.flush()
        tokens.revoke_personal_link(user)
        tokens.forget_forms(user)
        presence.tell(user.pk, presence.RECHECK_ACCOUNT)


def become(request: HttpRequest, user: User) -> None:
    """Signs in. A guest who was playing here is kept, and comes back when the session ends."""
    current = visitor(request)
    login(request, user)
    if current is None or current == user:
        return
    presence.tell(current.pk, presence.RECHECK_ACCOUNT)
    if current.is_guest:
        request.session[GUEST_TO_KEEP] = _guest_key(current)
        messages.success(
            request, f"The guest {current.name} is kept. Sign out to play as them again."
        )


def guest_left_behind(request: HttpRequest) -> User | None:
    kept = request.get_signed_cookie(KEPT_GUEST_COOKIE, default=None)
    return next(iter(_guests_with(kept)), None) if kept else None


def kept_guests(request: HttpRequest) -> list[User]:
    """The guests who played in this browser before somebody signed in."""
    in_cookie = request.get_signed_cookie(KEPT_GUEST_COOKIE, default=None)
    return _guests_with(request.session.get(GUEST_TO_KEEP), in_cookie)


def _guests_with(*keys: str | None) -> list[User]:
    ids = [key.partition("/")[0] for key in keys if key]
    guests = User.objects.filter(pk__in=ids, kind=User.Kind.GUEST)
    return [guest for guest in guests if _guest_key(guest) in keys]


def _guest_key(guest: User) -> str:
    # Not the id alone: a site restored from a backup gives its latest ids out again.
    return f"{guest.pk}/{guest.joined_at.timestamp()}"


def next_page(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else reverse("home")
