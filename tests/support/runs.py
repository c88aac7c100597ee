"""Device runs, played as a program would play them, and as the page does."""

import json

from engine.record import read_record
from engine.replay import Replay
from table.device import DeviceTable


def play_on_device(record, hands=2):
    """(actions, score). The person makes their first legal move."""
    replay, actions = Replay(read_record(record)), []
    match = replay.match
    while not (match.hand.is_over() and match.number == hands):
        if match.hand.is_over():
            match.next_hand()
            continue
        seat, move = match.due(replay.record.bots) or (0, match.hand.legal(0)[0])
        match.play(seat, move)
        actions.append([seat, match.game.format_move(move)])
    return actions, match.scores[0]


class DevicePage:
    """Does what static/js/device/link.js does, on a clock that the test holds."""

    def __init__(self, run, bot_pause=1.0):
        self.run, self.now, self.state = run, 0.0, None
        self.worker = DeviceTable(json.dumps(run), bot_pause, lambda: self.now)
        self._follow(self.worker.open())

    @classmethod
    def beginning(cls, issued, **options):
        commitment = issued["record"]["deal"]["commitment"]
        return cls(issued | {"commitment": commitment, "stage": "playing", "hand": 1}, **options)

    def send(self, **message):
        """Returns the refusal, if there is one."""
        return self._follow(self.worker.receive(json.dumps(message)))

    def wake(self):
        self.now += self.wake_in
        self._follow(self.worker.wake())

    def let_bots_move(self):
        while self.wake_in is not None and not self.state["legal"]:
            self.wake()

    def _follow(self, answer):
        reply = json.loads(answer)
        self.run, self.state = reply["run"] or self.run, reply["state"] or self.state
        self.wake_in = reply["wake_in"]
        return reply["refused"]
