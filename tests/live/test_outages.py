"""A site whose Postgres or Redis is dead, hung or full says so, and recovers by itself."""

import resource
import signal
import sqlite3
from contextlib import closing, contextmanager
from types import SimpleNamespace

import httpx
import psycopg
import pytest

from ops.loadtest.site import throwaway_site
from tests.support.programs import Program
from tests.support.sites import eventually

pytestmark = pytest.mark.xdist_group("outages")


@pytest.fixture(scope="module")
def site():
    with throwaway_site(workers=0) as running:
        running.named("beat")[0].stop()
        yield running
        assert "django.request" not in running.log.read_text()  # No traceback for each request.


@pytest.fixture
def member(site):
    """A client with a session and a token, at a site that is well."""
    url = f"http://127.0.0.1:{site.ports[0]}"
    with httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
        eventually(lambda: client.get("/readyz").status_code == 200)
        client.get("/")
        client.post("/account/guest", data={"csrfmiddlewaretoken": client.cookies["csrftoken"]})
        assert "sessionid" in client.cookies
        client.token = Program(SimpleNamespace(url=url, port=site.ports[0])).headers
        yield client
        eventually(lambda: client.get("/readyz").status_code == 200)
        eventually(lambda: client.get("/").status_code == 200)


@contextmanager
def dead(part):
    part.kill()
    try:
        yield
    finally:
        part.start()


@contextmanager
def hung(part):
    part.processes()[0].send_signal(signal.SIGSTOP)  # First, so that it starts no more children.
    stopped = part.processes()
    for process in stopped:
        process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        for process in stopped:
            process.send_signal(signal.SIGCONT)


@contextmanager
def postgres_with(site, setting, value):
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as admin:
        admin.execute(f"ALTER SYSTEM SET {setting} = '{value}'")
        admin.execute("SELECT pg_reload_conf()")
        try:
            yield
        finally:
            admin.execute(f"ALTER SYSTEM RESET {setting}")
            admin.execute("SELECT pg_reload_conf()")


def probes(client):
    paths = ("/livez", "/readyz?only=process", "/healthz", "/readyz")
    return [client.get(path).status_code for path in paths]


@pytest.mark.parametrize("fault", [dead, hung])
def test_without_postgres_pages_routes_and_probes_say_unavailable(site, member, fault):
    with fault(site.named("postgres")[0]):
        page = member.get("/")
        assert (page.status_code, page.headers["retry-after"]) == (503, "5")
        assert "cannot use its database" in page.text
        by_session = member.get("/api/v1/me")
        member.cookies.clear()
        by_token = member.post("/api/v1/seek", json={"game": "eights"}, headers=member.token)
        for answer in (by_session, by_token, member.post("/api/v1/guests", json={})):
            assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
        assert probes(member) == [200, 200, 503, 503]
    eventually(lambda: "Postgres is back" in site.log.read_text())


def test_a_slow_query_on_a_healthy_postgres_is_waited_for(site, member):
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as admin:
        admin.pgconn.send_query(b"BEGIN; LOCK accounts_user; SELECT pg_sleep(3.5); COMMIT")
        assert member.get("/api/v1/me").status_code == 200
        while admin.pgconn.get_result():
            pass


def test_a_postgres_that_cannot_store_is_not_healthy(site, member):
    with postgres_with(site, "temp_file_limit", 0):  # It can take no more room on the disk.
        eventually(lambda: probes(member) == [200, 200, 503, 503])
    eventually(lambda: probes(member) == [200] * 4)
    with postgres_with(site, "default_transaction_read_only", "on"):
        eventually(lambda: probes(member) == [200, 200, 503, 503])
        member.cookies.clear()
        eventually(lambda: member.post("/api/v1/guests", json={}).status_code == 503)


@pytest.mark.parametrize("fault", [dead, hung])
def test_without_redis_the_site_serves_and_the_probes_say_what_is_missing(site, member, fault):
    assert member.get("/healthz").json() == {"ok": True, "redis": True}
    with fault(site.named("redis")[0]):
        assert probes(member) == [200, 200, 200, 503]
        assert member.get("/healthz").json() == {"ok": True, "redis": False}
        assert "Redis" in member.get("/readyz").json()["message"]
        assert member.get("/").status_code == 200


def test_an_embedded_database_that_is_locked_or_full_is_not_healthy():
    with throwaway_site(embedded=True) as site:
        url = f"http://127.0.0.1:{site.ports[0]}"
        with httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
            with closing(sqlite3.connect(site.folder / "fairhand.sqlite3", timeout=30)) as other:
                other.execute("BEGIN IMMEDIATE")
                assert client.get("/healthz").status_code == 503
            eventually(lambda: probes(client) == [200] * 4)

            process = site.named("web")[0].processes()[0]
            usual = process.rlimit(resource.RLIMIT_FSIZE)
            process.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))  # It can write to no file.
            eventually(lambda: probes(client) == [200, 200, 503, 503])
            assert client.post("/api/v1/guests", json={}).json()["code"] == "unavailable"
            process.rlimit(resource.RLIMIT_FSIZE, usual)
            eventually(lambda: probes(client) == [200] * 4)
