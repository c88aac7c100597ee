"""Rate limits: whose address counts, and who shares it."""

import socket
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
from django.test import Client
from prometheus_client import REGISTRY

from accounts import users
from common import limits
from common.clients import client_address
from common.refusals import RefusedError
from games.codes import WRONG_CODES
from ops import services
from tests.site.test_device_runs import Device
from tests.support.tables import Scene
from verify import api


@pytest.fixture(autouse=True)
def _one_window(monkeypatch):
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: 1000.0))


# These are only ever values in a header.
@pytest.mark.parametrize(
    ("behind_proxy", "peer", "forwarded", "address"),
    [
        (False, "127.0.0.1", "203.0.113.5", "127.0.0.1"),
        (True, "127.0.0.1", "203.0.113.5", "203.0.113.5"),
        (True, "", "203.0.113.5", "203.0.113.5"),
        (True, "127.0.0.1", "198.51.100.1, 203.0.113.5", "203.0.113.5"),
        (True, "127.0.0.1", "198.51.100.1, 10.0.0.7", "10.0.0.7"),
        (True, "127.0.0.1", "198.51.100.1,203.0.113.5 , 192.0.2.9", "203.0.113.5"),
        (True, "127.0.0.1", "203.0.113.5:4711", "203.0.113.5"),
        (True, "127.0.0.1", "::ffff:203.0.113.5", "203.0.113.5"),
        (True, "127.0.0.1", "[2001:DB8:0:1:2::3]:4711", "2001:db8:0:1::/64"),
        (True, "127.0.0.1", "198.51.100.1, unknown", "127.0.0.1"),
        (True, "127.0.0.1", "", "127.0.0.1"),
        (True, "11.0.0.1", "203.0.113.5", "11.0.0.1"),
    ],
)
def test_the_clients_address(rf, settings, behind_proxy, peer, forwarded, address):
    settings.BEHIND_PROXY, settings.OUTER_PROXIES = behind_proxy, [ip_network("192.0.2.0/24")]
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})
    assert client_address(request) == address


def browser(number):
    client = Client()
    client.cookies["csrftoken"] = f"{number:032}"
    return client


def test_a_classroom_gets_in_whatever_one_pupil_does():
    code = Scene().match.code
    users.claim(users.create_guest(), "Teacher", "plum orchard 41")
    prankster = browser(0)
    for number in range(35):
        wrong = prankster.get("/join", {"code": "0000"})
        failed = prankster.post("/sign-in", {"username": f"n{number}", "password": "x"})
    assert (wrong.status_code, failed.status_code) == (429, 429)
    assert "Try again in 4 minutes" in wrong.text

    for pupil in map(browser, range(1, 36)):
        assert pupil.get("/api/v1/codes/0000").status_code == 404
        assert pupil.get("/join", {"code": code}).status_code == 302
        assert pupil.post("/account/guest").status_code == 302
    form = {"username": "Teacher", "password": "plum orchard 41"}
    assert browser(99).post("/sign-in", form).status_code == 302


def test_new_cookies_buy_only_a_roomful_of_guesses():
    most = WRONG_CODES.count * limits.CLIENTS_PER_ADDRESS
    answers = [browser(number).get("/api/v1/codes/0").status_code for number in range(most + 1)]
    assert answers == [404] * most + [429]


@pytest.mark.parametrize(
    ("now", "wait"),
    [(0, "24 hours"), (79_200, "2 hours"), (81_000, "90 minutes"), (86_399, "1 minute")],
)
def test_a_refusal_says_how_long_is_left(now, wait):
    limits.time.time = lambda: now
    with pytest.raises(RefusedError, match=f"Try again in {wait}[.]"):
        limits.Limit("tries", count=0, seconds=86_400).spend("ada")


def test_a_sockets_bucket_refills_and_its_refusals_are_counted():
    def refusals():
        labels = {"limit": "socket messages"}
        return REGISTRY.get_sample_value("fairhand_rate_limited_total", labels) or 0

    limits.time.monotonic = lambda: 0
    bucket, before = limits.Bucket(size=1, per_second=2), refusals()
    bucket.spend()
    with pytest.raises(RefusedError, match="Slow down"):
        bucket.spend()
    limits.time.monotonic = lambda: 0.5
    bucket.spend()
    assert refusals() == before + 1


def test_without_redis_each_process_still_counts(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as hung:
        url = f"redis://127.0.0.1:{hung.getsockname()[1]}"
        monkeypatch.setattr(limits, "counts", limits.Counts(url))
        limit = limits.Limit("tries while it is down", count=2, seconds=60)
        limit.spend("ada", 2)
        with pytest.raises(RefusedError, match="Too many"):
            limit.spend("ada")

        hung.setblocking(False)
        hung.accept()[0].close()
        with pytest.raises(BlockingIOError):  # Only the first use waited for Redis.
            hung.accept()


def test_processes_share_uses_refunds_and_forgiveness_through_redis(monkeypatch, tmp_path):
    def next_process():
        monkeypatch.setattr(limits, "counts", limits.Counts(url))
        limits.local_counts.reset()
        return limits.Limit("tries", count=2, seconds=60)

    with services.redis_server(tmp_path) as url:
        next_process().refund("ada")  # Nothing was spent, so this earns nothing.
        next_process().spend("ada", 2)
        with pytest.raises(RefusedError, match="Too many"):
            next_process().spend("ada")
        next_process().refund("ada")
        next_process().spend("ada")
        next_process().clear("ada")
        next_process().spend("ada", 2)


def test_submitted_runs_have_a_budget_of_bytes_and_a_refusal_costs_no_token(monkeypatch):
    monkeypatch.setattr(api, "SUBMITTED_BYTES", limits.Limit("bytes", count=1000, seconds=86400))
    device, neighbour = Device(), Device()

    def run(owner):
        return {"token": owner.ask().json()["token"], "actions": [[0, "draw"]] * 50, "score": 0}

    first, second = run(device), run(device)
    assert device.post("runs/submit", **first).status_code == 202
    assert device.refusal(second) == (429, "rate_limited")
    assert neighbour.post("runs/submit", **run(neighbour)).status_code == 202
    assert device.post("runs/submit", **second | {"actions": []}).status_code == 202


def test_the_form_that_deletes_an_account_is_no_way_to_guess_its_password(client):
    ada = users.create_guest()
    users.claim(ada, "Ada", "plum orchard 41")
    client.force_login(ada)
    guess = {"name": "Ada", "current": "wrong"}
    assert [client.post("/account/delete", guess).status_code for _ in range(11)][-2:] == [403, 429]
