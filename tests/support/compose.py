"""compose.yaml's services as plain processes, with loopback and free ports for Docker's network."""

import os
import random
import re
import secrets
import shutil
import signal
import socket
import ssl
import subprocess
from contextlib import ExitStack, contextmanager

import httpx
import psycopg
import yaml

from ops import services
from tests.support import tls_socket
from tests.support.plugin import remove_cluster
from tests.support.programs import Program, Socket
from tests.support.sites import ROOT, eventually

SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
OWN_PORTS = {"postgres": "5432", "redis": "6379", "web": "8000", "web2": "8000"}


def spare_ports():
    """From below those that the system hands out, since seconds pass before some are used."""
    for port in random.sample(range(20_000, 30_000), 100):
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        yield port


class Stack(ExitStack):
    def __init__(self, image, folder):
        super().__init__()
        self.image, self.folder, self.processes = image, folder, {}
        self.ports = dict(zip((*OWN_PORTS, "proxy", "http"), spare_ports(), strict=False))
        self.url = f"https://localhost:{self.ports['proxy']}"
        self.dotenv = {
            "FAIRHAND_URL": self.url,
            "FAIRHAND_SECRET_KEY": secrets.token_hex(32),
            "FAIRHAND_METRICS_TOKEN": secrets.token_hex(32),
            "FAIRHAND_LOG_LEVEL": "info",
            # For localhost, Caddy is its own authority and asks no other.
            "CADDY_OPTIONS": (
                f"default_bind 127.0.0.1\nskip_install_trust\nhttp_port {self.ports['http']}"
            ),
        }

    def up(self):
        self.callback(remove_cluster, self.folder)
        # What the Postgres image does when its volume is new.
        with services.postgres(self.folder) as url, psycopg.connect(url, autocommit=True) as first:
            first.execute("CREATE DATABASE fairhand")
            self.dotenv["POSTGRES_PASSWORD"] = first.info.password
        for name, service in SERVICES.items():
            if "depends_on" not in service:
                self.start(name)
        for name, service in SERVICES.items():
            if name not in self.processes:
                self.wait_for(*service["depends_on"])
                self.start(name)
        self.wait_for(*OWN_PORTS)
        authority = self.folder / "caddy/pki/authorities/local/root.crt"
        eventually(authority.exists)
        self.tls = ssl.create_default_context(cafile=authority)
        eventually(self._answers)

    def start(self, name):
        command, options = SERVICES[name]["command"], {"cwd": self.image.cwd}
        if name == "postgres":
            command = [*command, "-D", "cluster", "-h", "127.0.0.1", "-k", ""]
            home = (self.folder / "postgres").resolve()
            options = {"cwd": home, "stop": signal.SIGINT}
            if os.geteuid() == 0:
                options |= {"user": home.stat().st_uid, "group": home.stat().st_gid}
        log = self.enter_context((self.folder / f"{name}.out").open("ab"))
        running = services.running(
            self._command(name, command), env=self.env(name), stdout=log, stderr=log, **options
        )
        self.processes[name] = self.enter_context(running)

    def wait_for(self, *names):
        for name in names:
            own = SERVICES[name].get("healthcheck")
            check = own["test"][1:] if own else self.image.healthcheck

            def is_healthy(name=name, check=check):
                assert self.processes[name].poll() is None, self.log(name)
                return self.run(name, *check).returncode == 0

            eventually(is_healthy, seconds=120)

    def run(self, name, *command, **options):
        """As `docker compose exec` would."""
        options = {"env": self.env(name), "cwd": self.image.cwd, "capture_output": True} | options
        return subprocess.run(self._command(name, command), **options)

    def env(self, name):
        own = {k: self._local(v) for k, v in SERVICES[name].get("environment", {}).items()}
        homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        return self.image.env | homes | own | {"FAIRHAND_BOT_DELAY": "0"}

    def log(self, name):
        return (self.folder / f"{name}.out").read_text()

    def client(self, address="127.0.0.1", **options):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(
            base_url=self.url, transport=transport, trust_env=False, timeout=30, **options
        )

    def connect(self, path, headers):
        return tls_socket.connect(self.url.replace("https", "wss") + path, self.tls, headers)

    def _command(self, name, command):
        program, *rest = command
        program = shutil.which(program, path=self.image.env["PATH"]) or services.find_program(
            program
        )
        for mount in SERVICES[name].get("volumes", []):
            source, target = mount.split(":")[:2]
            rest = [str(ROOT / source) if word == target else word for word in rest]
        if name in OWN_PORTS:
            rest = [re.sub(rf"\b{OWN_PORTS[name]}\b", str(self.ports[name]), w) for w in rest]
        return [program, *(word.replace("0.0.0.0", "127.0.0.1") for word in rest)]

    def _local(self, value):
        def filled(found):
            return self.dotenv[found[1]] if found[2] == "?" else self.dotenv.get(found[1], found[3])

        for name, port in OWN_PORTS.items():
            value = value.replace(f"{name}:{port}", f"127.0.0.1:{self.ports[name]}")
        return re.sub(r"\$\{(\w+):([?-])([^}]*)\}", filled, value)

    def _answers(self):
        try:
            with self.client() as client:
                return client.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False


class ProgramOverTls(Program):
    def request(self, method, route, body=None):
        with self.server.client(headers=self.headers) as client:
            return client.request(method, f"/api/v1/{route}", json=body)

    @contextmanager
    def socket(self, room):
        with self.server.connect(f"/ws/rooms/{room}", self.headers) as raw:
            yield Socket(raw)
