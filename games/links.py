"""Links that are meant to be opened on another device."""

import ipaddress
from functools import lru_cache
from typing import NamedTuple

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun")


class Origin(NamedTuple):
    url: str
    this_computer_only: bool


@lru_cache(maxsize=16)
def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback


def network_host() -> str | None:
    """The address at which others on the network reach this server, if it listens for them."""
    listening = str(settings.LISTEN_HOST)
    if listening != "0.0.0.0":
        return None if is_loopback(listening) else listening
    adapters = sorted(ifaddr.get_adapters(), key=lambda a: a.name.startswith(VIRTUAL_ADAPTERS))
    addresses = [ipaddress.ip_address(str(ip.ip)) for a in adapters for ip in a.ips if ip.is_IPv4]
    return next((str(a) for a in addresses if not (a.is_loopback or a.is_link_local)), None)


def shareable_origin(request: HttpRequest) -> Origin:
    asked_for = request.get_host()
    own = f"{request.scheme}://{asked_for}"
    host, port = split_domain_port(asked_for)
    if settings.SITE_URL or not (is_loopback(host) or host == "0.0.0.0"):
        return Origin(settings.SITE_URL or own, this_computer_only=False)
    if address := network_host():
        return Origin(f"http://{address}:{port or 80}", this_computer_only=False)
    return Origin(own, this_computer_only=True)


def qr_code(link: str) -> str:
    """The address of an image."""
    return segno.make(link, error="m").svg_data_uri(border=2, light="#fff", omitsize=True)
