"""What a public site must not start with. Each fault names its fix."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ImproperlyConfigured

HOW_TO_MAKE_A_SECRET = "`openssl rand -hex 32` makes one."
POSTGRES_SETTINGS = {
    # name: (safe values, the first being the one to advise; what goes wrong otherwise)
    "log_min_error_statement": (("panic", "fatal"), "a failed statement is logged with its seeds"),
    "log_error_verbosity": (("terse",), "a refused row is logged with its seeds"),
    "log_statement": (("none", "ddl"), "statements are logged with their seeds"),
    "log_min_duration_statement": (("-1",), "slow statements are logged with their seeds"),
    "fsync": (("on",), "a power cut can damage the database"),
    "synchronous_commit": (
        ("on", "local", "remote_write", "remote_apply"),
        "a crash can lose moves that were shown",
    ),
}


def refuse_unsafe(settings: dict[str, Any]) -> None:
    """Called as the settings load, so that it stops daphne and Celery as well as `serve`."""
    if faults := [f"- {fault}" for fault in _faults(settings)]:
        raise ImproperlyConfigured(
            "\n".join(["Fairhand will not start in production with these settings:", *faults])
        )


def postgres_warnings(cursor: Any) -> Iterator[str]:
    """Only warnings, since a hosted database may not let its owner change these."""
    names = list(POSTGRES_SETTINGS)
    cursor.execute("SELECT name, setting FROM pg_settings WHERE name = ANY(%s)", [names])
    for name, value in cursor.fetchall():
        safe, harm = POSTGRES_SETTINGS[name]
        if value not in safe:
            yield f"Postgres has {name}={value}, so {harm}. Set {name}={safe[0]}."


def _faults(settings: dict[str, Any]) -> Iterator[str]:
    if not settings["IS_HTTPS"]:
        yield "Cookies would cross the network in the clear. Set FAIRHAND_URL to an https address."
    if not settings["BEHIND_PROXY"]:
        yield (
            "Every player would seem to have the TLS proxy's address. "
            "Set FAIRHAND_BEHIND_PROXY=on, and let only the proxy reach this port."
        )
    if not settings["SECURE_HSTS_SECONDS"] and settings["IS_HTTPS"]:
        yield "Browsers would still try plain HTTP. Unset FAIRHAND_HSTS, or give it some seconds."
    if settings["DEBUG"]:
        yield "Error pages and logs would show seeds and hands. Unset FAIRHAND_DEBUG."
    if settings["DEMO"]:
        yield "The demo prints a moderator's password. Leave out --demo, and unset FAIRHAND_DEMO."
    if not settings["RATE_LIMITS"]:
        yield "Passwords and room codes could be guessed without end. Unset FAIRHAND_RATE_LIMITS."
    if _is_weak(settings["SECRET_KEY"]):
        yield (
            "Run tokens could be forged. Set FAIRHAND_SECRET_KEY to 50 or more random characters: "
            + HOW_TO_MAKE_A_SECRET
        )
    if any(map(_is_weak, settings["SECRET_KEY_FALLBACKS"])):
        yield "A weak old key is still accepted. Take it out of FAIRHAND_OLD_SECRET_KEYS."
    if settings["METRICS_TOKEN"] and _is_weak(settings["METRICS_TOKEN"], shortest=32):
        yield (
            "The metrics' token could be guessed. Set FAIRHAND_METRICS_TOKEN to 32 or more random "
            f"characters: {HOW_TO_MAKE_A_SECRET}"
        )


def _is_weak(secret: str, shortest: int = 50) -> bool:
    """The measure of Django's `check --deploy`."""
    return len(secret) < shortest or len(set(secret)) < 5 or secret.startswith("django-insecure-")
