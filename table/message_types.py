"""The fields of the `state` message, which docs/api.md describes for programs.

These are TypedDicts, and not msgspec Structs, because this package also runs in Pyodide, which has
no msgspec. scripts/browser_types.py makes the browser's types from them.
"""

from typing import Literal, NotRequired, TypedDict

from dealing.steps import Step
from engine.rules import Rules
from engine.shapes import Json
from table.events import LegFields
from table.state import Status

Departure = Literal[
    "resigned",
    "absent",
    "abandoned",
    "kicked",
    "kicked_absent",
    "forfeited",
    "no_show",
    "stalled",
    "protested",
    "withheld",
    "cheated",
]
"""Why a seat's place is not simply its person's score."""


class Person(TypedDict):
    user_id: int
    name: str


class SeatState(TypedDict):
    user_id: int | None
    name: str | None
    kind: str | None
    bot: str | None
    seated: bool
    seed_hash: str | None
    seed: str | None
    seeded: bool
    present: bool
    covered: bool
    resigned: bool
    gone: bool
    out: bool
    ready: bool
    replaced: Person | None
    """The person whose seat this bot took after a kick."""
    departure: Departure | None
    place_on_leaving: int | None
    """The place that resigning now would give."""
    note: str | None
    """After the end: why the place does not follow the score, or what a bot played."""
    kept_for: NotRequired[Person]
    """Only while the seat waits for the friend whom a seeker has asked to be their partner."""


class RematchOffer(TypedDict):
    seat: int
    id: str


class AwaySeat(TypedDict):
    seat: int
    cover_in: float
    """Seconds until the house bot plays for them."""


class LedgerRow(TypedDict):
    user_id: int
    name: str
    bought: int
    chips: int
    net: int
    seat: int | None


class RingState(TypedDict):
    ledger: list[LedgerRow]
    dealt_in: list[int | None]
    """For each seat, the id of the user whose cards lie there."""
    sitting_out: list[int]
    called: list[int]
    """While the status is `seeding`, the seats of the next leg."""
    next_hand: int
    last_hand: bool
    """Whether the host has asked to stop once this hand is over."""


class DueStep(TypedDict):
    hand: int
    name: str


class SealedState(TypedDict):
    """docs/sealed-protocol.md describes these."""

    keys: list[str]
    due: list[DueStep]
    steps: list[Step]
    held_up: bool
    closing: bool
    shown: list[bool]


class TableState(TypedDict):
    """The fields that are the same for every viewer, and that most moves leave unchanged."""

    type: Literal["state"]
    status: Status
    game: str
    rules: Rules
    rules_in_words: NotRequired[list[str]]
    """Only before the deal, while a host can change the rules."""
    audience: NotRequired[str]
    """Only before the deal: who will be able to see the cards."""
    opening: NotRequired[LegFields]
    """Only at a table that starts from given stacks or a given button."""
    ring: NotRequired[RingState]
    bot_seats: NotRequired[list[int]]
    """Only while a latecomer can take over a bot's seat."""
    teams: NotRequired[list[int]]
    """Only in a game of partners: each seat's team."""
    host_stays: NotRequired[bool]
    """Only if the host keeps the role with or without a seat."""
    rated: bool
    run: bool
    open_ended: bool
    host: int | None
    commitment: str
    reseeds: int
    seats: list[SeatState]
    ending: str | None
    stopped_by: int | None
    places: list[int] | None


class TurnState(TypedDict):
    """The fields that are the same for every viewer, and change with each move."""

    seq: int
    master: str | None
    awaited: list[int]
    clock: float | None
    bank: float | None
    call_bot_in: float | None
    away: list[AwaySeat]
    bots_in: NotRequired[float]
    """Only at a seek with a free seat: the seconds until its players may send `add_bots`."""


class RoleState(TypedDict):
    """The fields that depend on who is looking, and that most moves leave unchanged."""

    seat: int | None
    rematch: RematchOffer | None
    is_host: bool
    held: bool
    kicked: bool
    pace: int | None
    """How long this seat has asked the bots to pause, in percent of the usual."""


class CardsState(TypedDict):
    """The fields that depend on the viewer's seat, and change with each move."""

    legal: list[str]
    view: Json
    """Each game has its own fields. Before the deal there is only `hand`."""
    sealed: NotRequired[SealedState]


class ViewerState(RoleState, CardsState):
    """All the fields that depend on who is looking."""


class State(TableState, TurnState, ViewerState):
    """The whole message."""


class Changes(TypedDict):
    """What differs from the last state. It may also have any other field of a state."""

    type: Literal["changes"]
    view: NotRequired[Json]
    """Only the fields that have changed."""
    steps: NotRequired[list[list[int | str]]]
    """To be added to the end of `view.history`."""
