"""Where a request comes from, behind a proxy or not."""

import hashlib
import re
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest

WITH_A_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


class Client(NamedTuple):
    """One browser or program, among those that share an IP address.

    `mark` is a hash of its token or CSRF cookie. The client chooses those, so it can change its
    mark at will.
    """

    address: str
    mark: str


def client_of(request: HttpRequest) -> Client:
    own = request.headers.get("Authorization") or request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    mark = hashlib.sha256(own.encode(errors="replace")).hexdigest()[:16]
    return Client(client_address(request), mark)


def client_address(request: HttpRequest) -> str:
    """The client's IPv4 address, or its IPv6 /64 network, since one subscriber has a whole /64."""
    address = _parsed(request.META.get("REMOTE_ADDR", ""))
    # A request with no address came over a Unix socket, and so from a local proxy.
    if settings.BEHIND_PROXY and (not address or not address.is_global or _is_proxy(address)):
        # Each proxy appends the address that it heard from. Read from the right, and stop at the
        # first address that is not our proxy: the client can forge everything before it.
        for hop in reversed(request.headers.get("X-Forwarded-For", "").split(",")):
            if (earlier := _parsed(hop)) is None:
                break
            address = earlier
            if not _is_proxy(address):
                break
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or "")


def _is_proxy(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.OUTER_PROXIES)


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    bare = WITH_A_PORT.fullmatch(text.strip())
    try:
        address = ip_address((bare[1] or bare[2]) if bare else text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
