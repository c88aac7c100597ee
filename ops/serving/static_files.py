"""Static files, compressed and cached, with no build step.

The site's own files live under /static/VERSION/, one hash of them all, so that a module's relative
imports keep the version without being rewritten. Every file also answers without the version:

    /static/3f9a0c12b7de/js/app.js    cached for a year, if that is the current version
    /static/js/app.js                 revalidated by its ETag on each use

Each of our scripts and style sheets also has a bundle, such as js/app.bundle.js, which is made by
`pages/bundles.py`. Each file is compressed when it is first asked for, and then served from memory.
"""

import asyncio
import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import cache
from mimetypes import MimeTypes
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

from ops.content_policy import PAGE_POLICY, WORKER_POLICY
from pages import bundles

ADDRESS = re.compile(r"/static/(?:(?P<version>[0-9a-f]{12})/)?(?P<name>.+)")
TAKES_GZIP = re.compile(rb"\bgzip\b(?!\s*;\s*q=0(?![.0]*[1-9]))", re.IGNORECASE)
ALREADY_COMPRESSED = (".jpg", ".png", ".webp", ".woff2", ".zip")
IMMUTABLE = "public, max-age=31536000, immutable"
# Python's own table, since a system's may be wrong, and then browsers refuse modules and .wasm.
TYPES = MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".webp": "image/webp",
}


class VersionedStorage(StaticFilesStorage):
    """Makes `{% static %}` add the version to our own files. Pyodide's and the admin's get none."""

    def url(self, name: str | None) -> str:
        return super().url(f"{_version()}/{name}" if name and _is_own(name) else name)


@dataclass(frozen=True)
class Representation:
    body: bytes
    headers: dict[str, str]


_loaded: dict[tuple[str, bool], asyncio.Future[Representation]] = {}


async def serve(scope: dict[str, Any], send: Any) -> bool:
    """Answers an ASGI request if it is for a static file, and says whether it was."""
    address = ADDRESS.fullmatch(scope["path"]) if scope.get("method") in ("GET", "HEAD") else None
    if address is None or not ((name := address["name"]) in _all_files() or _is_own(name)):
        return False
    asked = dict(scope["headers"])
    takes_gzip = bool(TAKES_GZIP.search(asked.get(b"accept-encoding", b"")))
    file = await _representation(name, takes_gzip and not name.endswith(ALREADY_COMPRESSED))

    # During an upgrade a page may ask for another version. We send ours, marked not to be cached.
    is_final = address["version"] == _version() and _is_own(name)
    headers = file.headers | {"cache-control": IMMUTABLE if is_final else "no-cache"}
    is_unchanged = headers["etag"].encode() in asked.get(b"if-none-match", b"")
    await send(
        {
            "type": "http.response.start",
            "status": 304 if is_unchanged else 200,
            "headers": [(field.encode(), value.encode()) for field, value in headers.items()],
        }
    )
    body = b"" if is_unchanged or scope["method"] == "HEAD" else file.body
    await send({"type": "http.response.body", "body": body})
    return True


async def _representation(name: str, compressed: bool) -> Representation:
    """Made once, off the event loop, however many ask at the same moment."""
    key = name, compressed
    if key not in _loaded:
        _loaded[key] = asyncio.ensure_future(asyncio.to_thread(_load, *key))
    try:
        return await asyncio.shield(_loaded[key])
    except OSError:
        _loaded.pop(key, None)
        raise


def _load(name: str, compressed: bool) -> Representation:
    source = bundles.source_name(name) if _is_own(name) else name
    path = _all_files()[source]
    if source == name:
        body = path.read_bytes()
    else:
        body = bundles.bundle(settings.ASSETS_DIR / "static", source).encode()
    if compressed:
        body = gzip.compress(body, compresslevel=6, mtime=0)
    kind = TYPES.get(path.suffix, "application/octet-stream")
    headers = {
        "content-type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
        "content-length": str(len(body)),
        "etag": f'"{hashlib.sha256(body).hexdigest()[:16]}"',
        "vary": "Accept-Encoding",
        "x-content-type-options": "nosniff",
    }
    if compressed:
        headers["content-encoding"] = "gzip"
    if kind == "text/javascript":
        headers["content-security-policy"] = WORKER_POLICY
    elif kind in ("text/html", "image/svg+xml"):
        headers["content-security-policy"] = PAGE_POLICY
    return Representation(body, headers)


def _is_own(name: str) -> bool:
    return bundles.source_name(name) in _own_files()


@cache
def _all_files() -> dict[str, Path]:
    files: dict[str, Path] = {}
    for finder in finders.get_finders():
        for path, storage in finder.list([]):
            name = Path(getattr(storage, "prefix", None) or "", path).as_posix()
            files.setdefault(name, Path(storage.path(path)))
    return files


@cache
def _own_files() -> dict[str, Path]:
    folder = settings.ASSETS_DIR / "static"
    return {name: path for name, path in _all_files().items() if path.is_relative_to(folder)}


@cache
def _version() -> str:
    # A browser keeps the policy with the file, so a new policy needs new addresses.
    version = hashlib.sha256((PAGE_POLICY + WORKER_POLICY).encode())
    version.update(Path(bundles.__file__).read_bytes())
    for name, path in sorted(_own_files().items()):
        version.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return version.hexdigest()[:12]
