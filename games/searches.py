"""Runs bots' searches. A web process sends them to a pool of processes, so that no table waits.

The pool's processes import this module, so it imports no Django.
"""

import os
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from threading import Lock

from common.processes import SPAWN, end_with_parent
from engine.thinking import Question, answer

Answer = tuple[int, int] | None
MOST_PROCESSES = 4


class SearchPool:
    def __init__(self) -> None:
        self.is_needed = False
        """Whether this process has sockets, which a search in any of its threads would hold up."""
        self._pool: ProcessPoolExecutor | None = None
        self._lock = Lock()

    def ask(self, question: Question) -> Future[Answer]:
        with self._lock:
            self._pool = self._pool or _new_pool()
            try:
                return self._pool.submit(answer, question)
            except BrokenProcessPool:
                self._pool = _new_pool()
                return self._pool.submit(answer, question)

    def wait_for(self, question: Question) -> Answer:
        """For a request or a task, never the event loop."""
        return self.ask(question).result() if self.is_needed else answer(question)


def _new_pool() -> ProcessPoolExecutor:
    size = min(MOST_PROCESSES, max(1, (os.cpu_count() or 1) - 1))
    return ProcessPoolExecutor(size, SPAWN, end_with_parent)


search_pool = SearchPool()
