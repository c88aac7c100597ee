"""The daphne server that `serve` runs.

Importing this installs Twisted's reactor, as importing daphne does.
"""

import asyncio
import socket
from collections import deque
from contextlib import suppress
from functools import partial
from typing import Any

from daphne.server import Server
from twisted.internet import defer, reactor

from accounts.consumers import SEND_TEXT, TRY_AGAIN_LATER
from engine.shapes import Json
from games.live.hub import hub
from ops.serving.front_door import take_connection
from ops.serving.transport import BoundedSocket

GOODBYE_SECONDS = 5


class _MessageQueue:
    """As much of `asyncio.Queue` as a socket with one reader needs, at a third of the cost."""

    def __init__(self) -> None:
        self._messages: deque[Json] = deque()
        self._loop = asyncio.get_running_loop()
        self._arrival: asyncio.Future[None] | None = None
        self.qsize = self._messages.__len__

    def put_nowait(self, message: Json) -> None:
        self._messages.append(message)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> Json:
        if not self._messages:
            self._arrival = self._loop.create_future()
            await self._arrival
        return self._messages.popleft()


class GracefulServer(Server):  # type: ignore[misc]
    """A daphne server that closes its sockets properly before it stops."""

    _port: Any = None
    _door: socket.socket | None = None

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._port = port

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        """Gives a WebSocket's consumer quicker ways to receive and to send than daphne's own."""
        if not isinstance(protocol, BoundedSocket):
            return super().create_application(protocol, scope)
        scope |= {"asgi": {"version": "3.0"}, SEND_TEXT: protocol.serverSend}
        queue = _MessageQueue()
        running = self.application(scope, queue.get, partial(self.handle_reply, protocol))
        self.connections[protocol]["application_instance"] = asyncio.ensure_future(running)
        return queue

    def stand_behind(self, door: socket.socket) -> None:
        """Also serves the connections that a `FrontDoor` hands over."""
        self._door = door
        asyncio.get_running_loop().add_reader(door, self._take_from, door)

    def _take_from(self, door: socket.socket) -> None:
        try:
            connection = take_connection(door)
        except EOFError:
            asyncio.get_running_loop().remove_reader(door)
            return
        if connection:
            with connection, suppress(OSError):  # Twisted takes a copy, unless the client has left.
                adopt = reactor.adoptStreamConnection
                adopt(connection.fileno(), connection.family, self.http_factory)

    def kill_all_applications(self) -> Any:
        """On SIGTERM: takes no more connections, sends the sockets away, and finishes its work."""
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._say_goodbye()))

    async def _say_goodbye(self) -> None:
        hub.is_stopping = True
        # Not stopListening: that shuts the socket down for the processes that share it too.
        self._port.stopReading()
        if self._door:
            self._door.shutdown(socket.SHUT_RD)
        for protocol in list(self.connections):
            if isinstance(protocol, BoundedSocket) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(TRY_AGAIN_LATER)
        running = [each.get("application_instance") for each in self.connections.values()]
        if unfinished := [task for task in running if task]:
            _, late = await asyncio.wait(unfinished, timeout=GOODBYE_SECONDS)
            for task in late:
                task.cancel()
