"""Probes, metrics, logs and keys. tests/live/test_deployment.py has them behind a real proxy."""

import asyncio
import json
import logging
import re
from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import IntegrityError, OperationalError, connection, transaction
from django.test import Client
from django.utils import timezone

from accounts import sockets, users
from accounts.models import User
from common import background
from engine.match import Match as Position
from games.live.hub import Hub
from games.models import Match
from games.tasks import sweep
from ops import environment, production
from ops.backups import restoring
from ops.monitoring import logs, probes
from tests.support.tables import Scene
from verify import matches, tasks

TOKEN = {"Authorization": "Bearer metrics-token"}


@pytest.fixture
def written(caplog):
    """The log, as the site's own formatter writes it."""
    caplog.set_level(logging.INFO)
    caplog.handler.setFormatter(logs.Formatter(as_json=True, debug=False))
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


def test_a_process_is_ready_when_it_beats_and_no_restore_is_unfinished(client, monkeypatch):
    def statuses():
        probes._check_prepared.cache_clear()
        return [client.get(path, HTTP_HOST="a pod").status_code for path in probes.PROBES[:3]]

    assert statuses() == [200, 200, 503]
    monkeypatch.setattr(Hub, "is_ready", True)
    assert statuses() == [200, 200, 200]
    restoring.mark_unfinished()
    assert statuses() == [200, 200, 503]

    def down(*arguments):
        raise OperationalError

    with connection.execute_wrapper(down):
        assert statuses() == [200, 503, 503]


def test_metrics_need_their_token_and_show_a_backlog(client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "metrics-token"
    for header in ({}, {"Authorization": "Bearer é"}):
        assert client.get("/metrics", headers=header).status_code == 401
    assert "fairhand_verification_lag_seconds 0.0" in client.get("/metrics", headers=TOKEN).text
    Scene(rules={"target": 1}).deal().play()
    Match.objects.update(finished_at=timezone.now() - timedelta(hours=1))
    text = client.get("/metrics", headers=TOKEN).text
    assert "fairhand_unverified_matches 1.0" in text
    assert float(re.search(r"^fairhand_verification_lag_seconds (\S+)", text, re.M)[1]) >= 3600


def test_no_seed_or_card_reaches_a_log_an_error_page_or_a_metric(settings, monkeypatch, written):
    settings.METRICS_TOKEN = "metrics-token"
    scene, done = Scene().deal(), Scene(rules={"target": 1}).deal().play()
    cards = scene.table.play.match.view(0)["hand"]
    secrets = [scene.match.master, "seed 0", *cards]

    def leak(*arguments, **options):
        try:
            raise KeyError(cards[0])
        except KeyError as error:
            raise ValueError(f"{secrets}") from error

    async def fail_on_the_loop():
        async def work():
            leak()

        await background.spawn(work())
        asyncio.get_running_loop().call_soon(leak, cards)
        await asyncio.sleep(0)

    client = Client(raise_request_exception=False)
    monkeypatch.setattr(Position, "view", leak)
    monkeypatch.setattr("games.replays.build_record", leak)
    page = client.get(f"/api/v1/matches/{scene.id}/hands")
    assert page.status_code == 500
    client.get(f"/account/link/{secrets[0]}?seed={secrets[0]}")
    asyncio.run(fail_on_the_loop())
    monkeypatch.setattr(matches, "_examine", leak)
    tasks.verify.apply([done.id])
    monkeypatch.setattr("games.heartbeats.living", lambda now: {"another": 0})
    monkeypatch.setattr("games.store.act", leak)
    sweep()
    with pytest.raises(IntegrityError) as refused, transaction.atomic():
        Match.objects.filter(pk=scene.id).update(game=None, scores=cards)
    assert secrets[0] in str(refused.value)
    logging.getLogger("games").warning("It failed: %s", refused.value)

    lines = written()
    assert len({line["logger"] for line in lines if "in leak" in line.get("traceback", "")}) == 5
    assert any("violates not-null constraint" in line["message"] for line in lines)
    shown = json.dumps(lines) + page.text + client.get("/metrics", headers=TOKEN).text
    assert "/account/link/<str:secret>" in shown
    assert [secret for secret in secrets if re.search(rf"(?<![\w.-]){secret}\b", shown)] == []


def test_a_postgres_that_would_log_seeds_is_named():
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL log_statement = 'all'")
        assert any("Set log_statement=none" in w for w in production.postgres_warnings(cursor))


def test_a_guest_keeps_their_socket_and_session_through_a_change_of_key(client, settings):
    client.post("/account/guest", {"name": "Ada"})
    handshake = {"cookie": f"sessionid={client.cookies['sessionid'].value}"}
    old_key, settings.SECRET_KEY = settings.SECRET_KEY, "a new key"
    assert "user" not in sockets._who(handshake, "")
    settings.SECRET_KEY_FALLBACKS = [old_key]
    assert sockets._who(handshake, "")["user"].name == "Ada"
    assert client.get("/api/v1/me").json()["name"] == "Ada"
    settings.SECRET_KEY_FALLBACKS = []
    assert client.get("/api/v1/me").json()["name"] == "Ada"


def test_a_kept_guests_cookie_opens_no_later_account_with_the_same_id(client):
    users.claim(users.create_guest(), "Ada", "plum orchard 41")
    client.post("/account/guest", {"name": "Earlier"})
    client.post("/sign-in", {"username": "Ada", "password": "plum orchard 41"})
    User.objects.filter(name="Earlier").update(joined_at=timezone.now() + timedelta(days=1))
    client.post("/sign-out")
    assert client.get("/api/v1/me").status_code == 401


@pytest.mark.parametrize(
    "value", ["host:5432", "sqlite:///hunter2", "postgres://a:hunter2/x@host/db", "postgres://[::1"]
)
def test_a_bad_address_in_the_environment_is_named_and_never_quoted(monkeypatch, value):
    monkeypatch.setenv("SOME_URL", value)
    with pytest.raises(
        ImproperlyConfigured, match="SOME_URL must look like postgres://"
    ) as refusal:
        environment.url("SOME_URL", "postgres")
    assert "hunter2" not in str(refusal.value)


def test_the_public_address_is_an_origin_as_a_browser_writes_it(monkeypatch):
    monkeypatch.setenv("SOME_URL", " HTTPS://Cards.example:443/ ")
    assert environment.origin("SOME_URL") == "https://cards.example"
    for value in ("cards.example", "https://cards.example/play", "https://cards.example?a"):
        monkeypatch.setenv("SOME_URL", value)
        with pytest.raises(ImproperlyConfigured, match="SOME_URL must look like https://"):
            environment.origin("SOME_URL")
