"""Requests and sockets to one site, which wait out its restarts and its rate limits.

The token must reach no other host, so nothing here follows a redirect or uses a proxy.
"""

import json
import re
import socket
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from engine.errors import GameError, MalformedError
from engine.shapes import Json
from lab.remote.links import Link

TIMEOUT = 30
PATIENCE = 15 * 60
"""For how many seconds to keep trying. The longest rate limit lasts ten minutes."""
PATIENCE_AT_FIRST = 3
"""Until the site has answered once, silence more likely means a mistake in the URL."""
SHORTEST_PAUSE = 0.25
LONGEST_PAUSE = 5.0
LARGEST_ANSWER = 1 << 20


class SiteError(GameError):
    """The site refused, or cannot be reached."""


class InterruptedLinkError(Exception):
    """A failure that may pass."""


class Site:
    def __init__(self, link: Link, token: str, say: Callable[[str], None]) -> None:
        """`say` is told why the program is waiting."""
        token = re.sub(r"^bearer\s+", "", token.strip(), flags=re.IGNORECASE)
        if not re.fullmatch(r"[!-~]{1,500}", token):
            raise MalformedError("A token is one word of plain letters, digits and signs.")
        self.link = link
        self._headers = {"Authorization": f"Bearer {token}"}
        self._say = say
        self._patience = PATIENCE_AT_FIRST
        self._failing_since: float | None = None

    def request(self, method: str, route: str, body: Json | None = None) -> Json:
        """Calls a route under /api/v1/. It may do so twice, so the route must allow that."""
        while True:
            try:
                return self._request_once(method, f"/api/v1/{route}", body)
            except InterruptedLinkError as error:
                self.pause(str(error))

    @contextmanager
    def room_socket(self, room: str) -> Iterator[ClientConnection]:
        """Raises InterruptedLinkError if the socket does not open, or if it drops."""
        link = self.link
        # Given an open socket, websockets follows no redirect.
        with (
            self._sorting_failures(),
            socket.create_connection((link.host, link.port), TIMEOUT) as opened,
            self._handshake(opened, link.url("ws", f"/ws/rooms/{room}")) as connection,
        ):
            yield connection

    def note_answer(self) -> None:
        self._patience, self._failing_since = PATIENCE, None

    def pause(self, cause: str) -> None:
        """Waits before another try, for longer as the failure goes on, and in the end gives up."""
        now = time.monotonic()
        if self._failing_since is None:
            self._failing_since = now
            self._say(f"{cause} Trying again.")
        failing_for = now - self._failing_since
        if failing_for > self._patience:
            raise SiteError(f"Gave up on {self.link.url('http', '')}. {cause}")
        time.sleep(min(SHORTEST_PAUSE + failing_for / 4, LONGEST_PAUSE))

    def _handshake(self, opened: socket.socket, url: str) -> Any:
        opened.settimeout(None)
        return connect(
            url,
            sock=opened,
            proxy=None,
            additional_headers=self._headers,
            open_timeout=TIMEOUT,
            max_size=LARGEST_ANSWER,
            max_queue=None,
        )

    def _request_once(self, method: str, path: str, body: Json | None) -> Json:
        kind = HTTPSConnection if self.link.is_secure else HTTPConnection
        with (
            self._sorting_failures(),
            closing(kind(self.link.host, self.link.port, timeout=TIMEOUT)) as connection,
        ):
            connection.request(method, path, json.dumps(body) if body else None, self._headers)
            response = connection.getresponse()
            status, text = response.status, response.read(LARGEST_ANSWER)
        self._patience = PATIENCE
        if status >= HTTPStatus.MULTIPLE_CHOICES:
            raise _failure(status, text)
        self.note_answer()
        return read_object(text)

    @contextmanager
    def _sorting_failures(self) -> Iterator[None]:
        try:
            yield
        except ssl.SSLCertVerificationError as error:
            raise SiteError(f"The site's certificate is bad: {error.verify_message}.") from None
        except InvalidStatus as error:
            if error.response.status_code == HTTPStatus.FORBIDDEN:
                raise SiteError("The site refused the token. Is it mistyped, or revoked?") from None
            raise _failure(error.response.status_code, b"") from None
        except ValueError as error:
            if isinstance(error.__cause__ or error.__context__, InvalidStatus):
                raise _failure(HTTPStatus.FOUND, b"") from None
            raise
        except (OSError, HTTPException, WebSocketException) as error:
            raise InterruptedLinkError(f"The connection failed: {error}.") from None


def read_object(text: str | bytes) -> Json:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise SiteError("The answer is not a JSON object. Is this a Fairhand site?")
    return value


def _failure(status: int, body: bytes) -> Exception:
    if status < HTTPStatus.BAD_REQUEST:
        return SiteError(
            f"The site answered with status {status}, and the token goes to no other address. "
            "Give the URL that your browser shows, with https:// if it has that."
        )
    try:
        message = str(read_object(body)["message"])
    except (SiteError, KeyError):
        message = f"The site answered with status {status}."
    may_pass = status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return InterruptedLinkError(message) if may_pass else SiteError(message)
