import asyncio
import socket
import sys
from argparse import SUPPRESS, ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from common import background
from games.links import is_loopback, network_host
from games.live.hub import hub
from ops.serving import tuning
from ops.serving.worker import start_embedded_worker
from pages.browser_packages import HOW_TO_ADD
from pages.demo.opponent import answer_seeks

BACKLOG = 1024
CAN_ADOPT_SOCKETS = sys.platform != "win32"
"""Twisted needs `fcntl` to listen on a socket that it did not open."""


class Command(BaseCommand):
    help = "Migrates the database and serves the whole site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        # ops.cli looks for --demo by its full name, before the settings are read.
        parser.allow_abbrev = False
        parser.add_argument("--host", default=settings.LISTEN_HOST, help="0.0.0.0 lets friends in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--demo", action="store_true", help="a separate site, with players")
        parser.add_argument("--full", action="store_true", help="on Postgres, Redis and workers")
        parser.add_argument("--no-worker", action="store_true", help="Celery runs elsewhere")
        parser.add_argument("--door", help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["no_worker"] and not settings.REDIS_URL:
            raise CommandError("--no-worker needs REDIS_URL, or no match would be verified.")
        settings.LISTEN_HOST = options["host"]
        if options["door"]:
            # Daphne must listen somewhere. Nobody is told of this port.
            self.serve(self.listen("127.0.0.1", 0), with_worker=False, door=options["door"])
            return
        listener = self.listen(options["host"], options["port"])
        with suppress(KeyboardInterrupt):
            if options["full"]:
                self.serve_full_stack(listener)
            else:
                call_command("prepare")
                self.announce(listener)
                self.serve(listener, with_worker=not options["no_worker"])

    def listen(self, host: str, port: int) -> socket.socket:
        try:
            return socket.create_server((host, port), backlog=BACKLOG)
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}:{port}. Try another --port or --host. ({error})"
            ) from error

    def serve_full_stack(self, listener: socket.socket) -> None:
        if sys.platform == "win32":
            raise CommandError("--full needs Linux or macOS. Leave it out, or use compose.yaml.")
        # Imported here because they work only on Unix, and plain `serve` also runs on Windows.
        from ops.services import ServiceError
        from ops.serving.full_stack import run_full_stack

        try:
            run_full_stack(listener, on_ready=lambda: self.announce(listener))
        except ServiceError as error:
            raise CommandError(error) from error

    def serve(self, listener: socket.socket, *, with_worker: bool, door: str = "") -> None:
        tuning.use_quick_event_loop()
        # Importing daphne installs Twisted's reactor, which no other command should get.
        from config.asgi import application
        from ops.serving.server import GracefulServer
        from ops.serving.transport import bound_every_socket

        def on_start() -> None:
            hub.start()
            if door:
                link = socket.socket(socket.AF_UNIX)
                link.connect(door)
                server.stand_behind(link)
            if settings.DEMO:
                background.spawn(answer_seeks())

        def on_ready() -> None:
            asyncio.get_event_loop().call_soon(on_start)

        if with_worker:
            start_embedded_worker()
        endpoint = self.hand_over(listener)
        bound_every_socket()
        tuning.allow_many_sockets()
        tuning.collect_garbage_seldom()
        server = GracefulServer(application, [endpoint], ready_callable=on_ready, verbosity=0)
        server.run()

    def hand_over(self, listener: socket.socket) -> str:
        """Hands the listening socket to Twisted, and returns Twisted's name for the endpoint."""
        if CAN_ADOPT_SOCKETS:
            listener.setblocking(False)
            return f"fd:fileno={listener.detach()}"
        with listener:
            host, port = listener.getsockname()
        return f"tcp:port={port}:interface={host}:backlog={BACKLOG}"

    def announce(self, listener: socket.socket) -> None:
        host, port = listener.getsockname()
        shown = "127.0.0.1" if host == "0.0.0.0" else host
        self.stdout.write(f"Fairhand is at http://{shown}:{port}/")
        if settings.SITE_URL:
            self.stdout.write(f"Its public address is {settings.SITE_URL}/")
        elif is_loopback(host):
            self.stdout.write("To let in friends on your network, add --host 0.0.0.0")
        elif address := network_host():
            self.stdout.write(f"Friends on your network can open http://{address}:{port}/")
        if not settings.HAS_PYODIDE:
            self.stdout.write(f"Offline play is off. {HOW_TO_ADD}")
        self.stdout.write("Ctrl-C stops it.")
        self.stdout.flush()
