"""Reads settings from the environment, and names the variable when one is wrong.

A blank variable counts as unset, since compose.yaml passes on blanks for those that are left out.
"""

import math
import os
import secrets
import tempfile
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

SWITCH_WORDS = {
    **dict.fromkeys(["on", "1", "true", "yes"], True),
    **dict.fromkeys(["off", "0", "false", "no"], False),
}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    word = text(name).lower()
    if word and word not in SWITCH_WORDS:
        raise ImproperlyConfigured(f"{name} must be on or off, not {word!r}.")
    return SWITCH_WORDS.get(word, default)


def seconds(name: str, *, default: float) -> float:
    with suppress(ValueError):
        value = float(text(name) or default)
        if math.isfinite(value) and value >= 0:
            return value
    raise ImproperlyConfigured(f"{name} must be a number of seconds, not {text(name)!r}.")


def one_of(name: str, *known: str) -> str:
    """The first is the default."""
    word = text(name).lower() or known[0]
    if word not in known:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(known)}, not {word!r}.")
    return word


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(name)]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must look like 192.0.2.0/24: {error}.") from None


def url(name: str, *schemes: str) -> str:
    """The error does not quote the value, since it may hold a password."""
    with suppress(ValueError):
        parts = urlsplit(text(name))
        if not text(name) or (parts.scheme in schemes and parts.port != 0):
            return text(name)
    raise ImproperlyConfigured(
        f"{name} must look like {schemes[0]}://host:port. Percent-encode any password in it."
    )


def origin(name: str) -> str:
    value = url(name, "https", "http").rstrip("/").lower()
    parts = urlsplit(value)
    if value and (not parts.hostname or value != f"{parts.scheme}://{parts.netloc}"):
        raise ImproperlyConfigured(f"{name} must look like https://cards.example, not {value!r}.")
    # As a browser writes it in an Origin header.
    return value.removesuffix(":443" if parts.scheme == "https" else ":80")


def stored_secret(path: Path) -> str:
    """The secret in this file, made on first use. Processes that start together agree on it."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_hex(32))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
