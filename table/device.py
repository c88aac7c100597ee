"""A run on the device: one person against bots, at a table that the page's worker keeps.

The page stores the run and sends the messages of a room's socket. This module does the part of the
server: it runs each command on the table, and answers with the state message and the run to store.
"""

import json
from collections.abc import Callable
from functools import partial

from engine.errors import GameError, MalformedError
from engine.game import NOBODY
from engine.record import read_record
from engine.shapes import Json
from engine.solo import MOST_DEVICE_HANDS, PERSON
from table import deadlines, events, pace, playing, seating
from table.draft import Command, Draft, drafted
from table.errors import RefusedError
from table.events import Player
from table.messages import state_message
from table.state import Status, empty_table
from table.terms import DEVICE, Terms, TimeControl


class DeviceTable:
    """Every public method takes and returns JSON text. static/js/device/runs.js describes a run.

    >>> from engine.fairdeal import digest
    >>> deal = {"master": "0" * 64, "commitment": digest("0" * 64), "seeds": ["lucky"]}
    >>> record = {"format": 1, "game": "eights", "engine": 1, "rules": {"target": None},
    ...     "seats": [{"name": "Ada"}, {"name": "fern_bot", "bot": "easy@1"}],
    ...     "deal": deal, "actions": []}
    >>> saved = {"id": "r1", "token": None, "commitment": deal["commitment"], "record": record,
    ...     "stage": "playing", "hand": 1}
    >>> run = DeviceTable(json.dumps(saved), bot_pause=0.9, clock=lambda: 0.0)
    >>> json.loads(run.open())["state"]["status"]
    'playing'
    >>> reply = json.loads(run.receive('{"type": "resign"}'))
    >>> reply["state"]["status"], reply["run"]["stage"]
    ('finished', 'practised')
    """

    def __init__(self, run_json: str, bot_pause: float, clock: Callable[[], float]) -> None:
        self._run: Json = json.loads(run_json)
        self._clock = clock
        record = read_record(self._run["record"])
        terms = Terms(
            **vars(DEVICE),
            id=self._run["id"],
            game=record.game,
            rules=record.rules,
            seats=len(record.bots),
            is_run=True,
            time_control=TimeControl(bot_pause=bot_pause),
        )
        # A device knows no accounts, so seat numbers serve as the players' ids.
        (_, person), *others = enumerate(self._run["record"]["seats"])
        self._person = Player(PERSON, person["name"], "guest")
        bots = [(Player(seat, each["name"], "bot"), each["bot"]) for seat, each in others]
        self._past_hands: list[Json] = []
        draft = Draft(empty_table(terms, record.deal.master), clock())
        for event in seating.run_opening(self._person, record.deal.seeds[0], bots):
            draft.add(event)
        playing.arrive(draft, self._person, "device")
        self._replay(draft)
        self._table = draft.table

    def open(self) -> str:
        return self._reply(state=self._state())

    def receive(self, message_json: str) -> str:
        try:
            return self._perform(self._command_for(json.loads(message_json)))
        except (GameError, RefusedError) as error:
            refused = {"type": "refused", "code": error.code, "message": str(error)}
            return self._reply(refused=refused)

    def wake(self) -> str:
        """The page calls this when a reply's `wake_in` has passed, and a bot then moves."""
        return self._perform(partial(deadlines.run_due, up_since=0))

    def past_hands(self) -> str:
        """The hands that were over when the run was opened. The page has seen the later ones."""
        return json.dumps(self._past_hands)

    def _replay(self, draft: Draft) -> None:
        """A record lists no deals. Each is put back where a move or the run's `hand` needs it."""
        table, record = draft.table, self._run["record"]
        covers = {
            after: events.Covered(seat, bot) for after, seat, _, bot in record.get("events", [])
        }
        draft.add(events.Dealt())
        assert table.play is not None
        match = table.play.match

        def deal_next_hand() -> None:
            self._past_hands.append(match.view(NOBODY))
            draft.add(events.Dealt())

        for number, (seat, move) in enumerate(record["actions"]):
            while table.status == Status.BETWEEN:
                deal_next_hand()
            if number in covers:
                draft.add(covers[number])
            draft.add(events.Moved(seat, move))
        while match.number < self._run["hand"]:
            deal_next_hand()
        if self._run["stage"] != "playing":
            playing.wind_up_run(draft)

    def _command_for(self, message: Json) -> Command:
        person, play = self._person, self._table.play
        match message["type"]:
            case "move":
                return partial(
                    playing.move, player=person, seq=message["seq"], text=message["move"]
                )
            case "next" if play and play.match.number < MOST_DEVICE_HANDS:
                return partial(playing.next_hand, player=person, hand=message.get("hand"))
            case "next" | "stop":
                return partial(playing.stop, player=person)
            case "resign":
                return partial(playing.resign, player=person)
            case "pace":
                return partial(pace.ask, player=person, percent=message["percent"])
        raise MalformedError("A run on the device does not take that message.")

    def _perform(self, command: Command) -> str:
        now = self._clock()
        # A head start protects other people, and there are none here, so any wait is skipped.
        while wait := (draft := drafted(self._table, command, now)).wait:
            now += wait.seconds
        if not draft.events:
            return self._reply()
        self._table = draft.table
        state = self._state()
        return self._reply(state=state, run=self._updated_run(draft, state["view"]))

    def _updated_run(self, draft: Draft, view: Json) -> Json:
        run, record = self._run, self._run["record"]
        for event in draft.events:
            if isinstance(event, events.Moved):
                record["actions"].append([event.seat, event.move])
            elif isinstance(event, events.Covered):
                record["events"] = [[len(record["actions"]), event.seat, event.kind, event.bot]]
        run.update(hand=view["number"], score=view["scores"][PERSON])
        if draft.table.ending:
            run["stage"] = "waiting" if run["token"] else "practised"
        return run

    def _state(self) -> Json:
        state = state_message(self._table, self._person, self._clock())
        # The deal check must use the commitment that the server gave before it had the seed. One
        # worked out from `master` would match whatever the server had chosen.
        return {**state, "commitment": self._run["commitment"]}

    def _reply(
        self, *, state: Json | None = None, run: Json | None = None, refused: Json | None = None
    ) -> str:
        due_at = deadlines.due_at(self._table)
        wake_in = None if due_at is None else max(0.0, due_at - self._clock())
        return json.dumps({"run": run, "refused": refused, "state": state, "wake_in": wake_in})
