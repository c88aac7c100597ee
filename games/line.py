"""A first-come line of threads, in which the one at the front may also serve those behind it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from threading import Event, Lock
from typing import Generic, TypeVar

from common.database import give_back_connection

T = TypeVar("T")

GATHER_SECONDS, WORTH_SERVING, LARGEST_GROUP = 0.01, 8, 24


class Line(Generic[T]):
    """Each thread stands in the line with a ticket of its own.

    with line.turn(ticket):
        if not ticket.answer:  # Or a thread that was ahead has answered it.
            for each in line.front():
                each.answer = ...
                line.send_away(each)
    """

    def __init__(self) -> None:
        self._calls: dict[T, Event] = {}
        self._lock = Lock()
        self._is_busy = False

    @contextmanager
    def turn(self, ticket: T) -> Iterator[None]:
        """Waits until the ticket is at the front, or has been sent away."""
        with self._lock:
            call = self._calls[ticket] = Event()
            must_wait = len(self._calls) > 1
        try:
            if must_wait:
                self._is_busy = True
                give_back_connection()
                call.wait()
            yield
        finally:
            self.send_away(ticket)

    def front(self) -> list[T]:
        """The first tickets. If people have lately had to queue, it waits a moment for more."""
        was_busy, self._is_busy = self._is_busy, False
        if was_busy and len(self._calls) < WORTH_SERVING:
            time.sleep(GATHER_SECONDS)
        with self._lock:
            return list(islice(self._calls, LARGEST_GROUP))

    def send_away(self, ticket: T) -> None:
        with self._lock:
            if call := self._calls.pop(ticket, None):
                call.set()
                if self._calls:
                    next(iter(self._calls.values())).set()
