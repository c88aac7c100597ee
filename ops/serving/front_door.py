"""Accepts the connections of `serve --full`, and hands each one to a web process.

All the sockets of one room go to the same process, which is then the only one to apply that room's
moves. This only saves work: any process can serve any room. The door reads nothing from a
connection. It peeks at the first line, and passes the connection itself over a Unix socket.
"""

import asyncio
import re
import socket
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from threading import Thread

ROOM = re.compile(rb"GET /ws/rooms/(\w+)")
FIRST_BYTES_SECONDS = 10
"""A browser opens connections before it needs them. After this long, any process may have one."""
PAUSE_SECONDS = 0.05


def process_for(room: str, processes: int) -> int:
    return zlib.crc32(room.encode()) % processes


class FrontDoor:
    """Each web process connects to `inside` when it is ready, and hangs up when it stops."""

    def __init__(self, listener: socket.socket, inside: socket.socket) -> None:
        self._listener, self._inside = listener, inside
        self._processes: list[socket.socket] = []
        self._turns = count()
        self._waiting: set[asyncio.Task[None]] = set()

    def open(self) -> None:
        if sys.platform == "linux":  # The first bytes are then there as soon as the connection is.
            self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, 1)
        Thread(target=lambda: asyncio.run(self._run()), name="front door", daemon=True).start()

    async def _run(self) -> None:
        await asyncio.gather(
            _accept(self._inside, self._processes.append), _accept(self._listener, self._admit)
        )

    def _admit(self, connection: socket.socket) -> None:
        task = asyncio.create_task(self._pass_on(connection))
        self._waiting.add(task)
        task.add_done_callback(self._waiting.discard)

    async def _pass_on(self, connection: socket.socket) -> None:
        with connection, suppress(OSError):
            room = ROOM.match(await _first_bytes(connection))
            while not self._hand_over(connection, room[1].decode() if room else ""):
                await asyncio.sleep(PAUSE_SECONDS)

    def _hand_over(self, connection: socket.socket, room: str) -> bool:
        """Tries the room's own process first. One that is too busy to take it is passed over."""
        if processes := self._processes.copy():
            first = process_for(room, len(processes)) if room else next(self._turns)
            for step in range(len(processes)):
                process = processes[(first + step) % len(processes)]
                try:
                    socket.send_fds(process, [b"."], [connection.fileno()])
                except ConnectionError:
                    self._processes.remove(process)
                    process.close()
                except OSError:
                    continue
                else:
                    return True
        return False


def take_connection(door: socket.socket) -> socket.socket | None:
    """A web process's side. Returns None if it has no file to spare for the connection."""
    message, descriptors, _, _ = socket.recv_fds(door, 1, 1)
    if not message:
        raise EOFError
    return socket.socket(fileno=descriptors[0]) if descriptors else None


async def _accept(listener: socket.socket, take: Callable[[socket.socket], None]) -> None:
    listener.setblocking(False)
    while True:
        try:
            take((await asyncio.get_running_loop().sock_accept(listener))[0])
        except OSError:
            await asyncio.sleep(PAUSE_SECONDS)  # Too many files are open.


async def _first_bytes(connection: socket.socket) -> bytes:
    with suppress(BlockingIOError):
        return connection.recv(100, socket.MSG_PEEK)
    loop, has_bytes = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, has_bytes.set)
    try:
        await asyncio.wait_for(has_bytes.wait(), FIRST_BYTES_SECONDS)
    except TimeoutError:
        return b""
    finally:
        loop.remove_reader(connection)
    return connection.recv(100, socket.MSG_PEEK)
