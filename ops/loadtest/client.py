"""The load test's HTTP and WebSocket client."""

import asyncio
import http.client
import random
from contextlib import closing, suppress

import orjson
from websockets.asyncio.client import connect

from engine.shapes import Json


class LoadError(Exception):
    pass


async def call(
    port: int, path: str, body: Json | None = None, token: str = "", timeout: float = 30
) -> Json:
    """Calls the JSON API. It tries again after a failed connection or a server error."""
    headers = {"Content-Type": "application/json"} | _credentials(token)
    while True:
        with suppress(OSError, http.client.HTTPException):
            status, answer = await asyncio.to_thread(request, port, path, headers, body, timeout)
            if status < 400:
                return dict(orjson.loads(answer))
            if status < 500:
                raise LoadError(f"{path} was refused: {answer.decode()}")
        await back_off()


async def new_guest(port: int) -> str:
    """Makes a guest, and returns its API token."""
    return str((await call(port, "/api/v1/guests", {}))["token"])


async def new_room(port: int, terms: Json, token: str) -> str:
    """Opens a room, and returns its id."""
    return str((await call(port, "/api/v1/rooms", terms, token))["id"])


def open_socket(port: int, path: str, token: str = "") -> connect:
    return connect(
        f"ws://127.0.0.1:{port}{path}",
        additional_headers=_credentials(token),
        compression=None,
        ping_interval=None,
        open_timeout=30,
        close_timeout=1,
        proxy=None,
    )


async def back_off() -> None:
    await asyncio.sleep(random.uniform(0.1, 0.4))


def request(
    port: int, path: str, headers: dict[str, str], body: Json | None = None, timeout: float = 30
) -> tuple[int, bytes]:
    """Sends one GET, or one POST if there is a body. Returns the status and the answer."""
    method, sent = ("GET", None) if body is None else ("POST", orjson.dumps(body))
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)) as connection:
        connection.request(method, path, sent, headers)
        response = connection.getresponse()
        return response.status, response.read()


def _credentials(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}
