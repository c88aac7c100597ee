"""For tests that run the live path on an event loop of their own."""

import pytest
from django.db import connections

from common.database import DatabaseThreads


@pytest.fixture(autouse=True)
def in_the_tests_transaction(monkeypatch):
    own_connection = connections["default"]

    async def here(self, work, *args):
        connections["default"] = own_connection  # Django gives each task its own.
        return work(*args)

    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    monkeypatch.setattr(DatabaseThreads, "run", here)
