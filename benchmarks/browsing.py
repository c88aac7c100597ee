"""A browser and a site of its own, for the benchmarks that measure pages."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

from ops.loadtest.site import throwaway_site


@contextmanager
def browser_and_site() -> Iterator[tuple[Browser, str]]:
    """Chromium, and the site's address."""
    path = shutil.which(os.environ.get("CHROMIUM", "chromium-headless-shell"))
    path = path or shutil.which("chromium")
    with throwaway_site(embedded=True) as running, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])
        yield browser, f"http://127.0.0.1:{running.ports[0]}"
