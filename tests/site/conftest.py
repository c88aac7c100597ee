from itertools import count

import pytest
from django.core.cache import cache

from accounts.users import create_guest
from analysis import jobs
from common import limits
from engine.fairdeal import digest
from games import facts, handoff


@pytest.fixture(autouse=True)
def _fresh_site(db, settings, monkeypatch):
    cache.clear()
    limits.local_counts.reset()
    # Every answer that any test gets from the API must be as /api/v1/openapi.yaml describes it.
    settings.MIDDLEWARE = ["tests.support.openapi.checking_middleware", *settings.MIDDLEWARE]
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    masters = (digest(str(number)) for number in count())
    for module in ("games.store", "verify.device_runs"):
        monkeypatch.setattr(f"{module}.new_master", lambda: next(masters))
    # These tests call the verifier themselves. tests/live has the real worker.
    monkeypatch.setattr(handoff, "ask_for_verdict", lambda match_id, is_run: None)
    monkeypatch.setattr(facts.sender, "send", lambda match_id: None)


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    """The names of the lab's tasks. tests/browser has the real worker."""
    names = []
    monkeypatch.setattr(jobs, "send_task", lambda name, key, queue: names.append(name))
    return names


@pytest.fixture
def ada():
    return create_guest("Ada")


@pytest.fixture
def bo():
    return create_guest("Bo")
