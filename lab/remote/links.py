"""Reads the URL that a person pastes: which site, and which table on it."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from engine.errors import MalformedError, quoted

LONGEST_URL = 2000
_IS_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(?![\w.-])", re.IGNORECASE)
_ROOM = re.compile(r"/(?:t|ws/rooms|api/v1/matches)/([\w-]+)(?:/replay)?", re.ASCII)


class Link(NamedTuple):
    """Exactly one of `room`, `code` and `ladder` is given.

    >>> read_link(" ws://localhost:8000/ws/rooms/abc ")
    Link(host='localhost', port=8000, is_secure=False, room='abc', code='', ladder='')
    >>> read_link("cards.example/ladder?game=eights")
    Link(host='cards.example', port=443, is_secure=True, room='', code='', ladder='eights')
    """

    host: str
    port: int
    is_secure: bool
    room: str = ""
    code: str = ""
    ladder: str = ""
    """The name of a game."""

    def url(self, scheme: str, path: str) -> str:
        """`scheme` is `http` or `ws`, and gets its `s` if the site is secure."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _usual_port(self.is_secure) else f":{self.port}"
        return f"{scheme}{'s' * self.is_secure}://{host}{port}{path}"


def read_link(text: str) -> Link:
    text = text.strip()
    if len(text) > LONGEST_URL:
        raise MalformedError(f"The URL has more than {LONGEST_URL} characters.")
    if "://" not in text:
        text = f"http://{text}" if _LOOPBACK.match(text) else f"https://{text}"
    try:
        parts = urlsplit(text)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise MalformedError(f"{quoted(text)} is not a URL: {error}.") from None
    if parts.scheme not in _IS_SECURE or not re.fullmatch(r"[\w.:%-]+", host):
        raise MalformedError(f"{quoted(text)} is not a site's URL, such as https://HOST/t/ID.")
    is_secure = _IS_SECURE[parts.scheme]
    site = Link(host, port or _usual_port(is_secure), is_secure)
    return _with_table(site, parts.path.rstrip("/"), parse_qs(parts.query))


def _with_table(site: Link, path: str, query: dict[str, list[str]]) -> Link:
    if room := _ROOM.fullmatch(path):
        return site._replace(room=room[1])
    if path == "/join" and (code := "".join(filter(str.isalnum, query.get("code", [""])[0]))):
        return site._replace(code=code)
    if path == "/ladder" and "game" in query:
        return site._replace(ladder=query["game"][0])
    raise MalformedError(
        "The URL names no table. Give a room's URL (/t/ID), a code (/join?code=CODE) "
        "or a ladder (/ladder?game=GAME)."
    )


def _usual_port(is_secure: bool) -> int:
    return 443 if is_secure else 80
