"""Child processes for long computations. They import this module, so it imports no Django."""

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
"""A fork would copy every socket, and locks that other threads hold."""
LOW_PRIORITY = 10


class LongWork:
    """Python runs one thread at a time, and compiled code does not take turns. So a worker that is
    a thread of the web process must compute elsewhere, or tables and other queues would wait."""

    def __init__(self) -> None:
        self.needs_own_process = False

    def run(self, work: Callable[..., T], *args: Any) -> T:
        """The work's module must import no Django, and its arguments and result be plain data."""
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
    """Called in a child. It then leaves Ctrl-C to its parent, and ends even if that is killed."""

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
        pipe.send(error)  # For the parent to log. Printed here, it could show a seed.


long_work = LongWork()
