"""Saves and restores the site's secret key.

Sessions are signed with it, and a guest has only a session, so losing the key locks every guest
out.
"""

import time
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac

from ops import environment


def mark(key: str | None = None) -> str:
    """A fingerprint of a key. It shows whether two keys are the same, and reveals nothing else."""
    return salted_hmac("fairhand.backup", "", key, algorithm="sha256").hexdigest()[:16]


def generated() -> str:
    """The key to store in a backup: the site's own, unless the operator set FAIRHAND_SECRET_KEY."""
    return "" if environment.text("FAIRHAND_SECRET_KEY") else str(settings.SECRET_KEY)


def restore_key(key_mark: str, generated_key: str) -> str:
    """Puts the backup's key in the data folder. Returns a warning if the site will not use it."""
    if key_mark in map(mark, [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]):
        return ""
    advice = "Add it to FAIRHAND_OLD_SECRET_KEYS before you start, or every guest is lost."
    if not generated_key:
        return f"The backed-up site had another FAIRHAND_SECRET_KEY. {advice}"
    path = settings.DATA_DIR / "secret-key"
    try:
        _replace(path, generated_key)
    except OSError as error:
        where = "It is `generated_key`, in the backup's first line."
        return f"The secret key could not be put in {path}: {error.strerror}. {where} {advice}"
    return "" if generated() else f"The backed-up site's secret key is in {path}. {advice}"


def _replace(path: Path, key: str) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if path.exists():
        path.rename(path.with_name(f"secret-key.replaced-{time.time_ns()}"))
    path.touch(mode=0o600)
    path.write_text(key)
