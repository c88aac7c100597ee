"""Runs long computations in child processes.

The children import this module, so it must not import Django.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")

SPAWN = multiprocessing.get_context("spawn")
"""Children are spawned, because a fork would copy every socket, and locks that other threads hold.
"""
LOW_PRIORITY = 10


class LongWork:
    """Runs a long computation in a child process, if this process also serves games.

    Compiled engine code holds the GIL until it returns. On a worker thread of the web process it
    would stall every game and queue, so the embedded worker sets `needs_own_process`. Elsewhere the
    work runs in place.

    >>> LongWork().run(pow, 2, 10)
    1024
    """

    def __init__(self) -> None:
        self.needs_own_process = False

    def run(self, work: Callable[..., T], *args: Any) -> T:
        """Returns `work(*args)`. Its module must not import Django, and its data must pickle."""
        if not self.needs_own_process:
            return work(*args)
        ours, theirs = SPAWN.Pipe(duplex=False)
        child = SPAWN.Process(target=_answer, args=(theirs, work, args), daemon=True)
        with ours:
            with theirs:
                child.start()
            try:
                outcome: T | Exception = ours.recv()
            except EOFError:
                raise ChildProcessError(f"The process for {work.__name__} died.") from None
            finally:
                child.join()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def end_with_parent() -> None:
    """Makes this child process ignore Ctrl-C, and exit when its parent does, even if killed."""

    def exit_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_it, daemon=True).start()


def _answer(pipe: "Connection[Any, Any]", work: Callable[..., Any], args: tuple[Any, ...]) -> None:
    end_with_parent()
    if sys.platform != "win32":
        os.nice(LOW_PRIORITY)
    try:
        pipe.send(work(*args))
    except Exception as error:
        # The parent logs it with secrets removed. Printed here, it could show a seed.
        pipe.send(error)


long_work = LongWork()
