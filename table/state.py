"""The state of a table, and what each event does to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from operator import attrgetter
from typing import Any

from engine.attendance import Attendance
from engine.game import NOBODY, Game
from engine.match import Deal, Match, start_match
from engine.rules import Rules
from table.events import ATTENDANCE_KINDS, Event, Kind, Player


class Status(StrEnum):
    WAITING = "waiting"
    SEEDING = "seeding"
    PLAYING = "playing"
    BETWEEN = "between"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Terms:
    """What a table plays, and for what. A host can change some of it before the deal."""

    id: str
    game: Game
    rules: Rules
    seats: int
    public: bool
    clocked: bool
    rated: bool
    is_rematch: bool
    is_run: bool
    opener: int
    clock: float
    """Seconds for a move, where there is a clock."""
    bank: float
    """Seconds in reserve, for each seat, for the whole match."""
    opened_at: float


@dataclass(frozen=True, slots=True)
class Chair:
    player: Player | None = None
    bot: str = ""
    seated: bool = False
    seed_hash: str = ""
    seed: str = ""
    trusting: bool = False
    """The seed came with `sit`, and so outlasts a reseed."""
    process: str = ""
    """Where the player's socket is. Empty while they are away."""
    away_since: float = 0
    covered_since: float = 0
    ready: bool = False
    pace: int = 100
    overtime: float = 0
    """How much of the time bank is spent."""
    kicked: Player | None = None
    """The person whom this chair's bot replaced."""

    @property
    def is_person(self) -> bool:
        return self.player is not None and not self.bot


@dataclass(slots=True)
class Play:
    """A dealt match and who is playing it."""

    match: Match
    attendance: Attendance
    fresh_from: list[int]
    """For each seat, the oldest `seq` that a move may still answer."""
    last_mover: int = NOBODY
    known_due: tuple[object, tuple[int, int] | None] = (None, None)

    def copy(self) -> "Play":
        match, attendance = self.match.copy(), self.attendance.copy()
        return Play(match, attendance, self.fresh_from, self.last_mover, self.known_due)

    def due(self) -> tuple[int, int] | None:
        """The next bot's seat and move, worked out once. A move that needs a search is SEARCH."""
        match, bots = self.match, self.attendance.bots
        if not any(bots):
            return None
        position = (match.number, match.actions, *bots)
        if self.known_due[0] != position:
            self.known_due = position, match.due(bots, search=False)
        return self.known_due[1]

    def move(self, seat: int, text: str) -> None:
        match = self.match
        move = match.game.parse_move(text)
        match.play(seat, move)
        self.attendance.note_move(seat)
        self.last_mover = seat
        aside = match.game.is_aside(move)
        self.fresh_from = [
            seq if aside and other != seat else match.actions
            for other, seq in enumerate(self.fresh_from)
        ]


@dataclass(slots=True)
class Table:
    terms: Terms
    master: str = field(repr=False)
    chairs: tuple[Chair, ...]
    position: int = 0
    """The number of events so far."""
    play: Play | None = None
    ending: str = ""
    stopped_by: int | None = None
    """The seat that ended an open-ended table."""
    rematch: tuple[int, str] | None = None
    """Who offered a rematch, and its room."""
    host: int | None = None
    """A user's id, as are those who are `unwelcome`. None until the opener has a chair."""
    unwelcome: tuple[int, ...] = ()
    saw_outage: bool = False
    reseeds: int = 0
    full_since: float = 0
    waiting_since: float = 0
    """When the table began to wait for its next move, or for the next hand."""
    clock_was_reset: bool = False
    attended: bool = False
    attended_changed_at: float = 0

    # These follow from the rest. They are kept, since every move asks and few moves change them.
    status: Status = Status.WAITING
    in_own_hands: tuple[int, ...] = ()
    """The people still in the match for whom no bot is moving."""
    is_down_to_bots: bool = False
    left_to_bots_at: int = 0
    """The position at which it came to that."""
    only_moves_since: int = 0
    """The position since which there have been only moves that changed nothing but the cards."""
    known_due_at: tuple[int, float | None] = (-1, None)
    """A position, and the next deadline there."""

    def copy(self) -> "Table":
        twin = Table(*_fields_of(self))  # Five times as quick as `replace`.
        twin.play = self.play and self.play.copy()
        return twin

    def after(self, events: Iterable[Event]) -> "Table":
        table = self.copy()
        for event in events:
            table.apply(event)
        return table

    def _status(self) -> Status:
        if self.ending:
            return Status.FINISHED
        if self.play:
            return Status.BETWEEN if self.play.match.hand.is_over() else Status.PLAYING
        committed = all(chair.bot or chair.seed_hash for chair in self.chairs)
        return Status.SEEDING if committed else Status.WAITING

    @property
    def seq(self) -> int:
        return self.play.match.actions if self.play else 0

    def chair_of(self, player: Player | None) -> int | None:
        """The chair that the player sits in, or that is held for them."""
        if player is not None:
            for seat, chair in enumerate(self.chairs):
                if chair.player is not None and chair.player.id == player.id:
                    return seat
        return None

    def seat_of(self, player: Player | None) -> int | None:
        seat = self.chair_of(player)
        return seat if seat is not None and self.chairs[seat].seated else None

    def free_chair(self) -> int | None:
        return next((seat for seat, c in enumerate(self.chairs) if c.player is None), None)

    def people(self) -> list[int]:
        return [seat for seat, chair in enumerate(self.chairs) if chair.is_person]

    def is_out(self, seat: int) -> bool:
        """Whether the seat has lost all that it had, and only watches the rest."""
        return self.play is not None and seat not in self.play.match.seats_in()

    def _in_own_hands(self) -> list[int]:
        if self.play is None:
            return self.people()
        bots, seats_in = self.play.attendance.bots, self.play.match.seats_in()
        return [seat for seat in self.people() if bots[seat] is None and seat in seats_in]

    def staying(self) -> list[int]:
        """The seats still in the match, other than people who have resigned."""
        if self.play is None:
            return []
        has_quit = self.play.attendance.has_quit
        return [s for s in self.play.match.seats_in() if self.chairs[s].bot or not has_quit(s)]

    def awaited(self) -> list[int]:
        """The people whom a dealt table is waiting for."""
        if self.play is None or self.ending:
            return []
        hand = self.play.match.hand
        if not hand.is_over():
            return [hand.turn] if self.play.attendance.bots[hand.turn] is None else []
        if self.is_down_to_bots:
            # The last person to fall sees how they fell before the bots finish.
            return [seat for seat in self.people() if self.is_out(seat)]
        return [seat for seat in self.in_own_hands if not self.chairs[seat].ready]

    def places(self) -> list[int] | None:
        play = self.play
        return play.attendance.places(play.match.merits()) if play and self.ending else None

    def apply(self, event: Event) -> None:
        self.position += 1
        if event.kind == Kind.MOVE and (play := self.play):
            play.move(event.seat, event.text)
            self._charge_overtime(event.seat, event.at)
            self._start_waiting(event.at)
            # The end of a hand may bust somebody. And once a bot has moved for a person, each move
            # of that seat may lose them their place, or win it back.
            if not (play.match.hand.is_over() or play.attendance.bot_moves(event.seat)):
                return
        elif event.kind == Kind.DEAL:
            self._deal(event.at)
        elif event.kind == Kind.FINISH:
            self.ending = event.text
        elif event.kind == Kind.STOP:
            self.stopped_by = event.seat
        elif event.kind == Kind.REMATCH:
            self.rematch = event.seat, event.text
        elif event.kind == Kind.WITHDRAW:
            self.rematch = None
        elif event.kind == Kind.HOST:
            self.host = event.player and event.player.id
        elif event.kind == Kind.OUTAGE:
            self.saw_outage = True
        else:
            self._apply_to_seating(event)
            self._apply_to_attendance(event)
        self._take_stock(event.at)

    def _apply_to_seating(self, event: Event) -> None:
        seat = event.seat
        match event.kind:
            case Kind.SEATS:
                self.chairs = (Chair(),) * int(event.text)
                self.terms = replace(self.terms, seats=len(self.chairs))
            case Kind.EJECT | Kind.KICK if person := self.chairs[seat].player:
                self.unwelcome += (person.id,)
                self._set(seat, player=event.player, bot=event.text, kicked=person, process="")
            case Kind.BOT:
                self._set(seat, player=event.player, bot=event.text, seated=True)
            case Kind.HOLD:
                self._set(seat, player=event.player, away_since=event.at)
            case Kind.SIT:
                self._set(seat, player=event.player, seated=True, away_since=event.at)
                self._set(seat, seed_hash=event.text, seed="", trusting=False)
            case Kind.SEED | Kind.TRUST:
                self._set(seat, seed=event.text, trusting=event.kind == Kind.TRUST)
            case Kind.STAND:
                self.chairs = (*self.chairs[:seat], Chair(), *self.chairs[seat + 1 :])
            case Kind.RESEED:
                self.reseeds += 1
                self.chairs = tuple(
                    c if c.trusting else replace(c, seed_hash="", seed="") for c in self.chairs
                )
        self.full_since = (self.full_since or event.at) if self.free_chair() is None else 0

    def _apply_to_attendance(self, event: Event) -> None:
        seat = event.seat
        match event.kind:
            case Kind.NEXT:
                self._set(seat, ready=True)
            case Kind.PACE:
                self._set(seat, pace=int(event.text))
            case Kind.AWAY:
                self._set(seat, process="", away_since=event.at)
            case Kind.BACK:
                self._set(seat, process=event.text)
                # A fresh clock after a drop, but only once: reconnecting is no way to stall.
                if seat in self.awaited() and not self.clock_was_reset:
                    if self.status == Status.PLAYING:
                        self._charge_overtime(seat, self.chairs[seat].away_since)
                    self.waiting_since, self.clock_was_reset = event.at, True
            case kind if kind in ATTENDANCE_KINDS and self.play:
                game = self.terms.game
                stand_in = game.bot(event.text) if event.text else game.house_bot
                self.play.attendance.note_event(seat, event.kind, stand_in)
                self._set(seat, covered_since=event.at)

    def _take_stock(self, at: float) -> None:
        self.only_moves_since = self.position
        self.status = self._status()
        self.in_own_hands = tuple(self._in_own_hands())
        if not self.is_down_to_bots:
            self.left_to_bots_at = self.position
        self.is_down_to_bots = bool(self.play) and all(self.chairs[s].bot for s in self.staying())
        attended = any(self.chairs[person].process for person in self.in_own_hands)
        if attended != self.attended:
            self.attended, self.attended_changed_at = attended, at

    def _deal(self, at: float) -> None:
        terms = self.terms
        if self.play:
            self.play.match.next_hand()
            self.play.last_mover = NOBODY
        else:
            deal = Deal(self.master, [chair.seed for chair in self.chairs if chair.is_person])
            bots = [terms.game.bot(chair.bot) if chair.bot else None for chair in self.chairs]
            match = start_match(terms.game, terms.rules, terms.seats, deal)
            self.play = Play(match, Attendance(bots), [0] * terms.seats)
        self.chairs = tuple(replace(chair, ready=False) for chair in self.chairs)
        self._start_waiting(at)

    def _charge_overtime(self, seat: int, until: float) -> None:
        if not self.terms.bank:
            return
        late = until - max(self.waiting_since, self.attended_changed_at) - self.terms.clock
        if late > 0 and self.chairs[seat].process:
            self._set(seat, overtime=self.chairs[seat].overtime + late)

    def _start_waiting(self, at: float) -> None:
        self.waiting_since, self.clock_was_reset = at, False

    def _set(self, seat: int, **changes: Any) -> None:
        chair = replace(self.chairs[seat], **changes)
        self.chairs = (*self.chairs[:seat], chair, *self.chairs[seat + 1 :])


_fields_of = attrgetter(*[each.name for each in fields(Table)])


def empty_table(terms: Terms, master: str) -> Table:
    return Table(terms, master, (Chair(),) * terms.seats, attended_changed_at=terms.opened_at)


def is_run(game: Game, rules: Rules, chairs: Sequence[Chair]) -> bool:
    bots = sum(bool(chair.bot) for chair in chairs)
    return len(chairs) == bots + 1 and bots in game.run_bots and game.is_open_ended(rules)


def could_be_rated(game: Game, rules: Rules, chairs: Sequence[Chair]) -> bool:
    return not any(chair.bot for chair in chairs) and not game.is_open_ended(rules)


def settled_terms(terms: Terms, chairs: Sequence[Chair]) -> Terms:
    """The terms, with what follows from their rules and these chairs.

    A table never becomes rated, because people sat down at it on the word that it was not.
    """
    rated = terms.rated and could_be_rated(terms.game, terms.rules, chairs)
    return replace(terms, rated=rated, is_run=is_run(terms.game, terms.rules, chairs))
