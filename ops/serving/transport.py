"""Puts limits on daphne's WebSockets, which otherwise read and buffer all that they are given.

Daphne and Twisted have no public way to do this, so the classes here use their internals.
tests/live/test_transport.py fails when an upgrade changes one of them.
"""
# ruff: noqa: N802

import asyncio
import socket
import struct
import time
from functools import partial
from typing import Any

from autobahn.websocket import protocol as autobahn_protocol
from autobahn.websocket.types import ConnectionDeny
from daphne import http_protocol
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from django.conf import settings
from twisted.internet import asyncioreactor, tcp
from websockets.frames import apply_mask  # type: ignore[attr-defined]

from accounts.consumers import TRY_AGAIN_LATER
from games.live.hub import hub

KERNEL_BUFFER_BYTES = 64 * 1024
MOST_UNSENT_BYTES = 256 * 1024
READ_BYTES = 2048
"""The most to read at once, since every table waits while those frames are parsed."""
MOST_UNANSWERED = 64
FRAMES_AT_ONCE, FRAMES_A_SECOND = 2000, 300
"""Each kibibyte counts as one more frame."""
SHORTEST_PAUSE = 0.05
MOST_ARRIVING, LONGEST_ARRIVAL_SECONDS = 200, 1
LAST_TEXT_FRAME, MASKED = 0x81, 0x80
"""In a frame's first and second bytes: see RFC 6455, section 5.2."""
OPEN = WebSocketProtocol.STATE_OPEN

_short_header, _long_header = struct.Struct("!BB").pack, struct.Struct("!BBH").pack
_arriving: dict[object, float] = {}
"""When each socket connected, oldest first, until it has been sent its first message."""
_held: dict["BoundedSocket", bytes] = {}
"""The frames to write at the end of this turn of the event loop."""


class _Silence:
    """Autobahn formats a log line for each frame, which daphne then throws away."""

    def __getattr__(self, level: str) -> Any:
        setattr(self, level, lambda *args, **fields: None)
        return getattr(self, level)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A WebSocket that pauses a client who sends too fast, and drops one who does not read.

    A client that sends 2,300 frames at once has the last 300 read a second later. One that leaves
    over 256 KiB unread is disconnected.
    """

    log = _Silence()
    _allowance: float = FRAMES_AT_ONCE
    _allowed_at = 0.0
    _is_plain_tcp = False
    _wire: Any = None
    """The TCP connection, beneath any TLS."""

    def onConnect(self, request: Any) -> Any:
        now = time.monotonic()
        waited = now - next(iter(_arriving.values()), now)
        if len(_arriving) >= MOST_ARRIVING and waited > LONGEST_ARRIVAL_SECONDS:
            # After a restart every client connects at once. In one long queue they would all time
            # out and retry, so we refuse some. Noting an outage keeps them from losing their seats.
            hub.heartbeat.note_outage()
            raise ConnectionDeny(ConnectionDeny.SERVICE_UNAVAILABLE, "Busy. Try again.")
        answer = super().onConnect(request)
        _arriving[self] = now
        task = self.server.connections[self]["application_instance"]
        task.add_done_callback(lambda _: self._stop_arriving(task))
        return answer

    def onClose(self, *why: Any) -> None:
        self._stop_arriving()
        if hasattr(self, "server"):
            super().onClose(*why)

    def serverClose(self, code: int | None = None) -> None:
        if code == TRY_AGAIN_LATER:
            hub.heartbeat.note_outage()
        super().serverClose(code)

    def _stop_arriving(self, task: asyncio.Task[None] | None = None) -> None:
        """Notes an outage if we crashed or were slow before the socket's first message, so that
        no player is counted absent for our failure."""
        if (came_at := _arriving.pop(self, None)) is not None:
            crashed = task and not task.cancelled() and task.exception()
            if crashed or time.monotonic() - came_at > LONGEST_ARRIVAL_SECONDS:
                hub.heartbeat.note_outage()

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if _arriving:
            _arriving.pop(self, None)
        if binary or self.state != OPEN or len(payload := content.encode()) >= 2**16:
            super().serverSend(content, binary)
            return
        # A commit shows many tables a move. Writes between those would each cool the CPU's caches.
        if not _held:
            asyncio.get_running_loop().call_soon(_write_all_held)
        elif self in _held:
            self._write(_held.pop(self))
        if (size := len(payload)) < 126:
            _held[self] = _short_header(LAST_TEXT_FRAME, size) + payload
        else:
            _held[self] = _long_header(LAST_TEXT_FRAME, 126, size) + payload

    def onOpen(self) -> None:
        super().onOpen()
        # Twisted leaves the HTTP channel registered as this connection's producer after an upgrade.
        self.transport.unregisterProducer()
        self._is_plain_tcp = isinstance(self.transport, tcp.Connection)
        self._wire = self.transport if self._is_plain_tcp else self.transport.transport
        self._wire.bufferSize = READ_BYTES
        self._wire.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)

    def dataReceived(self, data: bytes) -> None:
        if (text := self._lone_message(data)) is None:
            self._dataReceived(data)
        else:
            self._allowance -= 1
            self.last_ping = time.time()
            self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
        if self.state == OPEN:
            self._allowance -= len(data) / 1024
            if pause := self._pause_needed():
                self._wire.stopReading()
                asyncio.get_running_loop().call_later(pause, self._read_again)

    def _lone_message(self, data: bytes) -> str | None:
        """The text, if the bytes are exactly one short message in ASCII, as nearly every move is.
        Autobahn, which takes five times as long, reads anything else."""
        size = len(data) - 6
        if not 0 < size < 126 or data[0] != LAST_TEXT_FRAME or data[1] != MASKED | size:
            return None
        if self.state != OPEN or self.data or self.current_frame or self.inside_message:
            return None
        payload = apply_mask(data[6:], data[2:6])
        return payload.decode() if payload.isascii() and not self.muted else None

    def onFrameBegin(self) -> None:
        self._allowance -= 1
        super().onFrameBegin()

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        if self in _held:
            self._write(_held.pop(self))
        if self.state != OPEN or self._wire is None:
            super().sendData(data, sync, chopsize)
        else:
            self._write(data)

    def _write(self, data: bytes) -> None:
        if self.state != OPEN:
            return
        wire = self._wire
        unsent = len(wire.dataBuffer) - wire.offset + wire._tempDataLen
        if unsent > MOST_UNSENT_BYTES:
            # The client loses nothing, since it is sent the whole state when it reconnects.
            self.dropConnection(abort=True)
        elif unsent or not self._is_plain_tcp or not wire.connected:
            self.transport.write(data)
        else:
            # Writing straight to the socket saves a turn of the event loop. Twisted gets the rest.
            try:
                sent = wire.socket.send(data)
            except OSError:
                sent = 0
            if sent < len(data):
                wire.write(data[sent:])

    def _pause_needed(self) -> float:
        """How long to stop reading, which leaves a flood in the sender's own buffers."""
        now = time.monotonic()
        earned = (now - self._allowed_at) * FRAMES_A_SECOND
        self._allowance, self._allowed_at = min(FRAMES_AT_ONCE, self._allowance + earned), now
        if self._allowance < 0 and settings.RATE_LIMITS:
            return SHORTEST_PAUSE - self._allowance / FRAMES_A_SECOND
        return SHORTEST_PAUSE if self.application_queue.qsize() > MOST_UNANSWERED else 0

    def _read_again(self) -> None:
        if self.state == OPEN and (pause := self._pause_needed()):
            asyncio.get_running_loop().call_later(pause, self._read_again)
        else:
            self._wire.resumeProducing()


def _write_all_held() -> None:
    frames = _held.copy()
    _held.clear()
    for each, frame in frames.items():
        each._write(frame)


def bound_every_socket() -> None:
    WebSocketFactory.protocol = BoundedSocket
    # Twisted would parse each form on the event loop, so a large upload would stop every table.
    http_protocol.WebRequest = partial(http_protocol.WebRequest, parsePOSTFormSubmission=False)
    # Autobahn lays out and colours its log lines for each socket, and only then drops them.
    autobahn_protocol.pformat = autobahn_protocol.hltype = autobahn_protocol.hlval = id
    # Daphne drops Twisted's log, which gets a line for each request and a context for each read.
    http_protocol.HTTPFactory.log = lambda *_: None
    asyncioreactor.callWithLogger = lambda _, call, *args: call(*args)  # type: ignore
