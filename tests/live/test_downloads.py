"""ops.serving.downloads leans on how daphne calls an application, so it runs on a real one."""

import http.client
import socket
import sys
from contextlib import closing
from pathlib import Path

from ops import services
from ops.serving.downloads import paced

CHUNKS, CHUNK = 1000, b"x" * 65536
sent = []


@paced
async def application(scope, receive, send):
    await send({"type": "http.response.start", "status": 200})
    for _ in range(CHUNKS if scope["path"] == "/large" else 0):
        await send({"type": "http.response.body", "body": CHUNK, "more_body": True})
        sent.append(CHUNK)
    await send({"type": "http.response.body", "body": b"%d" % len(sent)})


def test_a_download_goes_no_faster_than_it_is_read():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address, fd = listener.getsockname(), listener.fileno()
        command = [
            sys.executable,
            "-m",
            "daphne",
            "--fd",
            str(fd),
            "tests.live.test_downloads:application",
        ]
        with (
            services.running(command, cwd=Path(__file__).parents[2], pass_fds=[fd]),
            closing(http.client.HTTPConnection(*address, timeout=60)) as slow,
            closing(http.client.HTTPConnection(*address, timeout=60)) as other,
        ):
            slow.request("GET", "/large")
            download = slow.getresponse()
            other.request("GET", "/count")
            assert int(other.getresponse().read()) < CHUNKS / 2
            assert download.read() == CHUNK * CHUNKS + b"%d" % CHUNKS
