"""HTTP and sockets as a patient program uses them: what fails is tried again."""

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
    port: int, path: str, body: Json | None = None, token: str = "", patience: float = 30
) -> Json:
    """A GET, or with a body a POST."""
    while True:
        with suppress(OSError, http.client.HTTPException):
            status, answer = await asyncio.to_thread(_request, port, path, body, token, patience)
            if status < 400:
                return dict(orjson.loads(answer))
            if status < 500:
                raise LoadError(f"{path} was refused: {answer.decode()}")
        await back_off()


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


def _request(
    port: int, path: str, body: Json | None, token: str, patience: float
) -> tuple[int, bytes]:
    headers = {"Content-Type": "application/json"} | _credentials(token)
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=patience)) as connection:
        if body is None:
            connection.request("GET", path, headers=headers)
        else:
            connection.request("POST", path, orjson.dumps(body), headers)
        response = connection.getresponse()
        return response.status, response.read()


def _credentials(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}
