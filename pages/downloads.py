"""Sending a file that is slow to make, without taking the web process from its tables."""

import threading
import time
import zlib
from collections.abc import AsyncIterator, Iterator
from itertools import chain

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import re_accepts_gzip

SENT_WHOLE = 64 * 1024
"""A file of up to this many characters is an ordinary answer."""
SLEEP_PER_CPU_SECOND = 3
"""So all downloads together take at most a quarter of the process's time."""

_turn = threading.Lock()


def download(
    request: HttpRequest, pieces: Iterator[str], headers: dict[str, str]
) -> HttpResponseBase:
    """Each piece should take some milliseconds to make."""
    start = ""
    for piece in pieces:
        start += piece
        if len(start) > SENT_WHOLE:
            break
    else:
        return HttpResponse(start, headers=headers)
    chunks: Iterator[bytes] = map(str.encode, chain([start], pieces))
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        # Django would make a gzip file of each chunk, and many clients read only the first.
        chunks = _gzipped(chunks)
        headers = headers | {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return StreamingHttpResponse(_in_turns(chunks), headers=headers)


def _gzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    compressor = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    yield from map(compressor.compress, chunks)
    yield compressor.flush()


async def _in_turns(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    await sync_to_async(_give_back_connection)()
    while (chunk := await sync_to_async(_next_chunk)(chunks)) is not None:
        if chunk:
            yield chunk


def _next_chunk(chunks: Iterator[bytes]) -> bytes | None:
    with _turn:
        began = time.thread_time()
        try:
            return next(chunks, None)
        finally:
            _give_back_connection()
            time.sleep((time.thread_time() - began) * SLEEP_PER_CPU_SECOND)


def _give_back_connection() -> None:
    """Or a dozen slow readers would hold the whole pool."""
    if not connection.in_atomic_block:
        connection.close()
