"""The processes of a site under test, which can be measured, killed and started again."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress

import psutil


class Part:
    """One server and its children. `launch` must start it as a child of this process."""

    def __init__(self, name: str, launch: Callable[[], AbstractContextManager[object]]) -> None:
        self.name = name
        self._launch = launch
        self._stack = ExitStack()
        self._spent_before = 0.0
        self._process: psutil.Process | None = None

    def start(self) -> object:
        others = set(psutil.Process().children())
        launched = self._stack.enter_context(self._launch())
        (self._process,) = set(psutil.Process().children()) - others
        return launched

    def stop(self) -> None:
        """Asks it to stop, and waits until it has."""
        self._spent_before = self.cpu_seconds()
        self._process = None
        self._stack.close()

    def kill(self) -> None:
        """`kill -9`, children and all."""
        self._spent_before = self.cpu_seconds()
        if self._process:
            self._process.suspend()  # Or it could start a child that is not on the list.
        doomed, self._process = self.processes(), None
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._stack.close()

    def processes(self) -> list[psutil.Process]:
        with suppress(psutil.NoSuchProcess):
            if self._process:
                return [self._process, *self._process.children(recursive=True)]
        return []

    def cpu_seconds(self) -> float:
        """User and system time, in all its lives."""
        spent = self._spent_before
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                spent += times.user + times.system + times.children_user + times.children_system
        return spent

    def memory(self) -> int:
        """The resident bytes of its main process."""
        return self._process.memory_info().rss if self._process else 0

    def has_exited(self) -> bool:
        """By itself, that is."""
        return self._process is not None and self._process.status() == psutil.STATUS_ZOMBIE
