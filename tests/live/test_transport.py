"""ops.serving.transport uses the internals of daphne, autobahn and Twisted. These tests run it on a
real daphne, so that an upgrade which changes one of them fails here and not in production."""

import json
import socket
import sys
from contextlib import contextmanager

import httpx
import pytest
from websockets.sync.client import connect

from ops import services
from tests.support.sites import ROOT, site_env

CHUNK = "x" * 1024


async def application(scope, receive, send):
    """Answers each message with what the server knows about this socket."""
    from ops.serving import server, transport

    protocol, reads = send.args[0], []
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": repr(protocol.args).encode()})
        return
    read = protocol.dataReceived
    protocol.dataReceived = lambda data: (reads.append(len(data)), read(data))
    await receive()
    await send({"type": "websocket.accept"})
    while (message := await receive())["type"] == "websocket.receive":
        if scope["path"] == "/echo":
            await send({"type": "websocket.send", "text": message["text"]})
            continue
        if scope["path"] == "/farewell":
            for word in message["text"].split():
                await send({"type": "websocket.send", "text": word})
            await send({"type": "websocket.close"})
            continue
        if scope["path"] == "/unread":
            # Twisted cannot write until this loop ends, just as if the client had stopped reading.
            while protocol.state == protocol.STATE_OPEN and len(sent) < 5000:
                await send({"type": "websocket.send", "text": CHUNK})
                sent.append(CHUNK)
            return
        ours = (transport.BoundedSocket, server.GracefulServer)
        facts = {
            "class": type(protocol).__name__,
            "largest_read": max(reads),
            "kibibytes_sent": len(sent),
            "overriding_nothing": [
                name
                for each in ours
                for name in vars(each)
                if not (name.startswith(("_", "stand_behind")) or hasattr(each.__base__, name))
            ],
        }
        await send({"type": "websocket.send", "text": json.dumps(facts)})


sent = []
DAPHNE = """
import daphne.server, config.asgi
from daphne.cli import CommandLineInterface
CommandLineInterface.entrypoint()
"""


@pytest.fixture(scope="module")
def open_socket(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        fd, (host, port) = listener.fileno(), listener.getsockname()

        @contextmanager
        def opened(path):
            with socket.socket() as plain:
                plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                plain.connect((host, port))
                with connect(
                    f"ws://{host}{path}", sock=plain, open_timeout=60, max_queue=1
                ) as client:
                    yield client

        opened.url = f"http://{host}:{port}"
        command = [sys.executable, "-c", DAPHNE, "--fd", str(fd), f"{__name__}:application"]
        env = site_env(tmp_path_factory.mktemp("transport"))
        with services.running(command, cwd=ROOT, env=env, pass_fds=[fd]):
            yield opened


def facts(open_socket, message="?"):
    with open_socket("/facts") as client:
        client.send(message)
        return json.loads(client.recv(60))


def test_plain_daphne_uses_our_socket_and_still_has_each_method_that_we_override(open_socket):
    found = facts(open_socket)
    assert (found["class"], found["overriding_nothing"]) == ("BoundedSocket", [])


def test_messages_round_the_edges_of_our_own_framing_come_back_whole(open_socket):
    texts = [*("x" * size for size in (1, 125, 126, 127, 65_535, 65_536)), "é" * 62, "é" * 63]
    with open_socket("/echo") as client:
        for text in texts:
            client.send(text)
            assert client.recv(60) == text
        client.send(["in ", "pieces"])
        assert client.recv(60) == "in pieces"


def test_messages_sent_in_one_turn_arrive_in_order_and_before_the_close(open_socket):
    with open_socket("/farewell") as client:
        client.send("one two three")
        assert list(client) == ["one", "two", "three"]


def test_a_form_is_not_parsed_on_the_event_loop(open_socket):
    answer = httpx.post(open_socket.url, files={"file": b"hands"}, trust_env=False, timeout=60)
    assert answer.text == "{}"


def test_a_large_message_is_read_in_small_pieces(open_socket):
    assert facts(open_socket, CHUNK * 32)["largest_read"] == 2048


def test_a_socket_is_dropped_when_its_unsent_bytes_pass_the_limit(open_socket):
    with open_socket("/unread") as client:
        client.send("?")
        while not (kibibytes := facts(open_socket)["kibibytes_sent"]):
            pass
    assert 256 < kibibytes < 512  # The kernel's buffers hold some, on top of our 256.
