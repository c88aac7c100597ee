"""The campfire as plain files. Every address is relative, so any folder of a host will do."""

import json
import re
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse

from pages import browser_packages, offline
from pages.campfire import page_context

_FROM_THE_ROOT = re.compile(r'"/(?!/)')
_ICONS = ("icon-192.png", "icon-512.png")


def exported_files() -> dict[str, bytes]:
    """By path within the export."""
    own = settings.ASSETS_DIR / "static"
    assets = {static(name): (own / name).read_bytes() for name in (*offline.own_files(), *_ICONS)}
    for name, body in browser_packages.campfire_files().items():
        assets[reverse("campfire-file", args=[name])] = body
    page: str = render_to_string("campfire/page.html", page_context())
    # The site's own script hands in runs and opens the inbox, and there is no site here.
    page = re.sub(r'<script [^>]*/js/app\.js"></script>', "", page)
    manifest = json.dumps(offline.manifest_fields() | {"name": "Fairhand Campfire"})
    shell = {"version": offline.shell_version(), "paths": ["./", *(f".{path}" for path in assets)]}
    for name in browser_packages.PYODIDE_FILES:
        assets[static(f"pyodide/{name}")] = (settings.PYODIDE_DIR / name).read_bytes()
    return {path.removeprefix("/"): body for path, body in assets.items()} | {
        "index.html": _FROM_THE_ROOT.sub('"./', page).encode(),
        "manifest.webmanifest": _FROM_THE_ROOT.sub('"./', manifest).encode(),
        "service-worker.js": offline.service_worker_text(shell).encode(),
    }


def export(folder: Path) -> int:
    """Returns the number of bytes written."""
    files = exported_files()
    for name, body in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(body)
    return sum(map(len, files.values()))
