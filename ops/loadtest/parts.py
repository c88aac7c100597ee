"""The processes of a site under test, which can be measured, killed and started again."""

from contextlib import suppress

import psutil

from ops.services import Managed


class Part(Managed):
    """One server of the site under test (web, worker, Postgres or Redis), with its children."""

    _spent_before = 0.0
    """CPU seconds used by its earlier processes, before it was stopped or killed."""

    def stop(self) -> None:
        self._spent_before = self.cpu_seconds()
        super().stop()

    def kill(self) -> None:
        """Sends SIGKILL to the server and all its children."""
        self._spent_before = self.cpu_seconds()
        if self._process:
            self._process.suspend()  # Suspend it first, so that it starts no new child meanwhile.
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
        """User and system time, summed over every restart."""
        spent = self._spent_before
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                spent += times.user + times.system + times.children_user + times.children_system
        return spent

    def memory(self) -> int:
        """The resident bytes of its main process."""
        return self._process.memory_info().rss if self._process else 0
