"""A quiet site sends each task at once, and a busy one sends them in groups."""

from types import SimpleNamespace

import pytest

from common import handoff
from common.handoff import LARGEST_GROUP, SENT_SINGLY, GroupSender


class Rig:
    """A sender whose clock and timers the test runs."""

    def __init__(self, monkeypatch):
        self.now, self.timers, self.groups = 100.0, [], []
        self.sender = GroupSender("task", "queue")
        sending = SimpleNamespace(submit=lambda send, name, keys, queue: self.groups.append(keys))
        monkeypatch.setattr(handoff, "_sender", sending)
        monkeypatch.setattr(handoff, "time", SimpleNamespace(monotonic=lambda: self.now))
        monkeypatch.setattr(handoff, "Timer", self._timer)

    def _timer(self, seconds, work):
        return SimpleNamespace(start=lambda: self.timers.append((self.now + seconds, work)))

    def send(self, keys, seconds_apart):
        for key in keys:
            self.sender.send(key)
            self.wait(seconds_apart)

    def wait(self, seconds):
        self.now += seconds
        while self.timers and self.timers[0][0] <= self.now:
            self.timers.pop(0)[1]()


@pytest.fixture
def rig(monkeypatch):
    return Rig(monkeypatch)


def test_a_slow_stream_never_waits(rig):
    for key in range(50):
        rig.sender.send(key)
        assert rig.groups[-1] == [key]
        rig.wait(1)


def test_a_quick_stream_goes_in_groups_and_none_waits_over_a_second(rig):
    rig.send(range(400), seconds_apart=0.125)
    rig.wait(1)
    assert [key for group in rig.groups for key in group] == list(range(400))
    assert {len(group) for group in rig.groups[SENT_SINGLY + 1 : -1]} == {8}

    rig.wait(2)
    rig.sender.send("later")
    assert rig.groups[-1] == ["later"]


def test_a_burst_is_divided_so_that_several_workers_can_share_it(rig):
    rig.send(range(SENT_SINGLY + 2 * LARGEST_GROUP + 3), seconds_apart=0)
    rig.wait(1)
    assert list(map(len, rig.groups)) == [1] * SENT_SINGLY + [LARGEST_GROUP] * 2 + [3]
