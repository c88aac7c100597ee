"""Who is opening a socket."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseError
from django.http import parse_cookie
from django.utils.crypto import constant_time_compare

from accounts import tokens
from accounts.consumers import UNAVAILABLE
from accounts.credentials import SESSION_ENDED, Credential, Dismissal, ban_of
from accounts.models import User
from common.database import DatabaseThreads
from common.refusals import RefusedError

logger = logging.getLogger(__name__)

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]
NOT_SIGNED_IN = Dismissal("unauthorized", "You are no longer signed in here.", SESSION_ENDED)

_thread = DatabaseThreads("handshake")  # Its own thread, so no other work delays a handshake.


def identified(inner: Application) -> Application:
    """Sets `user` and `credential` in the scope, from a token or a cookie, or else `dismissal`.
    A bad token or a foreign page is denied."""
    deny = WebsocketDenier.as_asgi()

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        expected = parse_qs(scope["query_string"].decode("latin-1")).get("user_id", [""])[0]
        try:
            who = await _thread.run(_who, headers, expected)
        except RefusedError:
            await deny(scope, receive, send)
            return
        except DatabaseError as error:
            logger.warning("A socket could not be identified: %s", error)
            who = {"dismissal": UNAVAILABLE}
        await inner(scope | who, receive, send)

    return application


def _who(headers: dict[str, str], expected: str) -> dict[str, Any]:
    """`expected` is the id of the user for whom the page was rendered. If somebody else has signed
    in since, the socket is dismissed, so that an old page never acts as the new user."""
    if "authorization" in headers:
        token = tokens.bearer(headers["authorization"])
        return _admitted(token.user, Credential(token.user_id, token=token.pk))
    if not _is_own_origin(headers):
        raise RefusedError("forbidden", "That did not come from a page of this site.", 403)
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    user = _session_owner(key)
    if user is None:
        return {"dismissal": NOT_SIGNED_IN} if expected else {}
    if expected and expected != str(user.pk):
        message = f"This browser is now signed in as {user.name}."
        return {"dismissal": Dismissal("other_user", message, SESSION_ENDED)}
    return _admitted(user, Credential(user.pk, session=key, password=user.password))


def _admitted(user: User, credential: Credential) -> dict[str, Any]:
    return {"user": user, "credential": credential, "dismissal": ban_of(user)}


def _session_owner(key: str) -> User | None:
    """Used in place of Channels' middleware, which deletes a session that an old secret key signed.
    Open pages reconnect as soon as the key is rotated, so guests would lose their accounts."""
    session = SessionStore(key if key.isalnum() else None)
    user = User.objects.filter(pk=session.get(SESSION_KEY, 0), is_active=True).first()
    if user is None:
        return None
    accepted = [user.get_session_auth_hash(), *user.get_session_auth_fallback_hash()]
    given = session.get(HASH_SESSION_KEY, "")
    return user if any(constant_time_compare(given, each) for each in accepted) else None


def _is_own_origin(headers: dict[str, str]) -> bool:
    """Browsers always send an Origin. The port counts: another port is another site."""
    origin = headers.get("origin", "").lower()
    if not origin or origin == settings.SITE_URL:
        return True
    if settings.PRODUCTION:
        return False  # The check below would let in the same host over plain HTTP.
    try:
        return urlsplit(origin).netloc == headers.get("host", "?").lower()
    except ValueError:
        return False
