"""Child processes, and private Postgres and Redis servers: for `--full`, `loadtest` and tests."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any

import psutil
import psycopg
import redis

from ops.environment import stored_secret

FAIRHAND = [sys.executable, "-m", "config"]
CELERY = [sys.executable, "-m", "celery", "--quiet", "-A", "config"]
ONE_QUIET_WORKER = ["--pool", "solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
"""One process, which does not spend its time telling the other workers that it is there."""
START_SECONDS = 60


class ServiceError(Exception):
    pass


class Managed:
    """A server that can be stopped and started again.

    `launch` returns a context manager that starts exactly one child of this process, and stops it
    on exit. `running`, `postgres` and `redis_server` are such context managers.
    """

    def __init__(self, name: str, launch: Callable[[], AbstractContextManager[object]]) -> None:
        self.name = name
        self._launch = launch
        self._stack = ExitStack()
        self._process: psutil.Process | None = None

    def start(self) -> object:
        """Returns what `launch` yields, such as the server's URL."""
        others = set(psutil.Process().children())
        launched = self._stack.enter_context(self._launch())
        (self._process,) = set(psutil.Process().children()) - others
        return launched

    def stop(self) -> None:
        """Asks the server to stop, and waits until it has."""
        self._process = None
        self._stack.close()

    def has_exited(self) -> bool:
        """Whether the server has ended without being asked to."""
        return self._process is not None and self._process.status() == psutil.STATUS_ZOMBIE


def find_program(name: str) -> Path:
    """A program from the PATH, or from where Debian keeps Postgres's."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *map(str, debian)]))
    if found is None:
        raise ServiceError(f"{name} is not installed. scripts/services installs it.")
    return Path(found)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def running(
    command: list[Any], stop: signal.Signals = signal.SIGTERM, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """Runs a child process for the length of the block.

    It has its own session, so Ctrl-C reaches only the parent, which then stops it.
    """
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True, **options)
    try:
        yield process
    finally:
        process.send_signal(stop)
        try:
            process.wait(timeout=15)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@contextmanager
def postgres(folder: Path, port: int = 0, *, by_socket: bool = False) -> Iterator[str]:
    """Serves the cluster kept in `folder`, which is made on first use, and yields its URL.

    `by_socket` gives the URL of a Unix socket that needs no file, which only Linux has.
    """
    password = stored_secret(folder / "postgres-password")
    home, as_owner = _postgres_home(folder / "postgres")
    initdb = find_program("initdb").resolve()  # The matching `postgres` is in the same folder.
    if not (home / "cluster").exists():
        (home / "password").write_text(password)
        options = ["-U", "fairhand", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8"]
        made = subprocess.run(
            [initdb, "-D", "cluster", "--no-locale", *options],
            capture_output=True,
            text=True,
            **as_owner,
        )
        (home / "password").unlink()
        if made.returncode:
            raise ServiceError(f"initdb failed: {made.stderr}")

    port = port or free_port()
    host = "%40fairhand" if by_socket else "127.0.0.1"
    url = f"postgres://fairhand:{password}@{host}:{port}/postgres"
    listen = ["-h", "127.0.0.1", "-p", str(port), "-k", "@fairhand" * by_socket, "-N", "300"]
    # A failed statement would be logged with its values, and those may be seeds.
    discreet = ["-c", "log_min_error_statement=panic", "-c", "log_error_verbosity=terse"]
    # By default, a plan that was kept while a table was small reads all of that table as it grows.
    indexed = ["-c", "random_page_cost=1.1"]
    command = [initdb.with_name("postgres"), "-D", "cluster", *listen, *discreet, *indexed]
    log_path = folder / "postgres.log"
    with (
        log_path.open("ab") as log,
        running(command, signal.SIGINT, stdout=log, stderr=log, **as_owner) as server,
    ):
        _wait_until_up(server, lambda: psycopg.connect(url).close(), log_path)
        yield url


@contextmanager
def redis_server(folder: Path, port: int = 0) -> Iterator[str]:
    """Runs an empty Redis and yields its URL.

    It saves nothing, because the site keeps no record there.
    """
    password = stored_secret(folder / "redis-password")
    port = port or free_port()
    url = f"redis://:{password}@127.0.0.1:{port}/0"
    config, log_path = folder / "redis.conf", folder / "redis.log"
    config.touch(mode=0o600)
    config.write_text(f'bind 127.0.0.1\nport {port}\nsave ""\nrequirepass {password}\n')
    with (
        log_path.open("ab") as log,
        running([find_program("redis-server"), config], stdout=log, cwd=folder) as server,
    ):
        with redis.Redis.from_url(url) as client:
            _wait_until_up(server, client.ping, log_path)
        yield url


def remove_cluster(folder: Path) -> None:
    """Deletes the Postgres cluster. Under root it is outside `folder`: see `_postgres_home`."""
    shutil.rmtree((folder / "postgres").resolve(), ignore_errors=True)


def _postgres_home(home: Path) -> tuple[Path, dict[str, Any]]:
    """Where the cluster lives, and the Popen options that run a program as its owner."""
    if os.geteuid() != 0:
        home.mkdir(mode=0o700, exist_ok=True)
        return home, {"cwd": home}
    # Postgres refuses to run as root, and no other user can reach into root's data folder.
    owner = pwd.getpwnam("nobody")
    if not home.exists():
        home.unlink(missing_ok=True)
        home.symlink_to(tempfile.mkdtemp(prefix="fairhand-postgres-", dir="/var/tmp"))
        os.chown(home, owner.pw_uid, owner.pw_gid)
    identity = {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
    return home, {"cwd": home.resolve(), **identity}


def _wait_until_up(server: subprocess.Popen[bytes], probe: Callable[[], object], log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            probe()
        except (psycopg.OperationalError, redis.ConnectionError):
            time.sleep(0.1)
        else:
            return
    raise ServiceError(f"The server did not start. {log} ends:\n{log.read_text()[-1000:]}")
