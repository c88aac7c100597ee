"""Daphne's sockets, with bounds. Its own read as fast as they are sent to, and buffer for ever.

Importing this installs Twisted's reactor, as importing daphne does.
"""
# ruff: noqa: N802

import asyncio
import socket
import time
from typing import Any

from autobahn.websocket.types import ConnectionDeny
from daphne.server import Server
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from django.conf import settings
from twisted.internet import defer, tcp

from accounts.consumers import TRY_AGAIN_LATER
from games.live.hub import hub

KERNEL_BUFFER_BYTES = 64 * 1024
MOST_UNSENT_BYTES = 256 * 1024
READ_BYTES = 2048
"""At one go. Every table waits while the frames in them are parsed."""
MOST_UNANSWERED = 64
FRAMES_AT_ONCE, FRAMES_A_SECOND = 2000, 300
"""Each kibibyte counts as one more frame."""
SHORTEST_PAUSE = 0.05
MOST_ARRIVING, LONGEST_ARRIVAL_SECONDS = 200, 1
GOODBYE_SECONDS = 5

_arriving: dict[object, float] = {}
"""The sockets that have yet to be sent anything, oldest first, with when each came."""


class _Silence:
    """Autobahn formats a log line for each frame, which daphne then throws away."""

    def __getattr__(self, level: str) -> Any:
        setattr(self, level, lambda *args, **fields: None)
        return getattr(self, level)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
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
            # After a restart everybody comes at once. In one long queue, all would give up before
            # their turn and join it again. Those who are turned away must not lose by it.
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
        """If the socket was never sent anything, that may be our failure, which must cost no seat.
        A prompt denial is not, and nor is a client that hangs up at once."""
        if (came_at := _arriving.pop(self, None)) is not None:
            crashed = task and not task.cancelled() and task.exception()
            if crashed or time.monotonic() - came_at > LONGEST_ARRIVAL_SECONDS:
                hub.heartbeat.note_outage()

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if _arriving:
            _arriving.pop(self, None)
        super().serverSend(content, binary)

    def onOpen(self) -> None:
        super().onOpen()
        # Twisted's HTTP channel handed this connection over, and still thinks that it feeds it.
        self.transport.unregisterProducer()
        self._is_plain_tcp = isinstance(self.transport, tcp.Connection)
        self._wire = self.transport if self._is_plain_tcp else self.transport.transport
        self._wire.bufferSize = READ_BYTES
        self._wire.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)
        if self.state == self.STATE_OPEN:
            self._allowance -= len(data) / 1024
            if pause := self._pause_needed():
                self._wire.stopReading()
                asyncio.get_running_loop().call_later(pause, self._read_again)

    def onFrameBegin(self) -> None:
        self._allowance -= 1
        super().onFrameBegin()

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        if self.state != self.STATE_OPEN or self._wire is None:
            super().sendData(data, sync, chopsize)
            return
        wire = self._wire
        unsent = len(wire.dataBuffer) - wire.offset + wire._tempDataLen
        if unsent > MOST_UNSENT_BYTES:
            # Every state is complete in itself, so they lose nothing that reconnecting won't give.
            self.dropConnection(abort=True)
        elif unsent or not self._is_plain_tcp or not wire.connected:
            self.transport.write(data)
        elif (sent := wire.writeSomeData(data)) != len(data):
            # Twisted always queues, and asks the kernel when it may write. Nearly always, it may.
            wire.write(data[sent:] if isinstance(sent, int) else data)

    def _pause_needed(self) -> float:
        """A flood is left in the sender's own buffers."""
        now = time.monotonic()
        earned = (now - self._allowed_at) * FRAMES_A_SECOND
        self._allowance, self._allowed_at = min(FRAMES_AT_ONCE, self._allowance + earned), now
        if self._allowance < 0 and settings.RATE_LIMITS:
            return SHORTEST_PAUSE - self._allowance / FRAMES_A_SECOND
        return SHORTEST_PAUSE if self.application_queue.qsize() > MOST_UNANSWERED else 0

    def _read_again(self) -> None:
        if self.state == self.STATE_OPEN and (pause := self._pause_needed()):
            asyncio.get_running_loop().call_later(pause, self._read_again)
        else:
            self._wire.resumeProducing()


class GracefulServer(Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._port = port

    def kill_all_applications(self) -> Any:
        """On SIGTERM: takes no more connections, sends the sockets away, and finishes its work."""
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._say_goodbye()))

    async def _say_goodbye(self) -> None:
        hub.is_stopping = True
        # Not stopListening: that shuts the socket down for the processes that share it too.
        self._port.stopReading()
        for protocol in list(self.connections):
            if isinstance(protocol, BoundedSocket) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(TRY_AGAIN_LATER)
        running = [each.get("application_instance") for each in self.connections.values()]
        if unfinished := [task for task in running if task]:
            _, late = await asyncio.wait(unfinished, timeout=GOODBYE_SECONDS)
            for task in late:
                task.cancel()


def bound_every_socket() -> None:
    WebSocketFactory.protocol = BoundedSocket
