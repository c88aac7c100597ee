"""The state of a table, and what each event does to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from operator import attrgetter

from engine.attendance import Attendance
from engine.game import NOBODY, Game
from engine.legs import Leg, read_leg
from engine.match import Deal, start_match
from engine.play import Play
from engine.rules import Rules
from table import events
from table.chairs import Chair, Chairs, chairs_after, with_chair
from table.events import Entry, Event, LegFields, Player
from table.terms import Terms, TermsChange


class Status(StrEnum):
    WAITING = "waiting"
    SEEDING = "seeding"
    PLAYING = "playing"
    BETWEEN = "between"
    FINISHED = "finished"


@dataclass(slots=True)
class Table:
    """A table after some events. `apply` is the one fold: nothing else changes a table.

    >>> from engine.catalog import GAMES
    >>> from table.terms import PRIVATE
    >>> game = GAMES["eights"]
    >>> terms = Terms(**vars(PRIVATE), id="t1", game=game, rules=game.rules({}), seats=2)
    >>> table = empty_table(terms, master="0" * 64)
    >>> table.apply(events.Sat(0, Player(7, "Ada", "guest"), seed_hash="5e"), at=1.0)
    >>> table.apply(events.BotSeated(1, Player(8, "fern_bot", "bot"), "easy@1"), at=1.0)
    >>> table.status.value, table.position, table.people()
    ('seeding', 2, [0])
    """

    terms: Terms
    master: str = field(repr=False)
    chairs: Chairs
    position: int = 0
    """The number of events so far."""
    play: Play | None = None
    ending: str = ""
    stopped_by: int | None = None
    """The seat that ended an open-ended table."""
    rematch: tuple[int, str] | None = None
    """Who offered a rematch, and its room."""
    host: int | None = None
    """The host's user id. None until the opener has a chair, and at a table with no host."""
    host_stays: bool = False
    """Whether the role stays with the host although they have no seat, or are away."""
    kicked_users: tuple[int, ...] = ()
    saw_outage: bool = False
    reseeds: int = 0
    full_since: float = 0
    waiting_since: float = 0
    """When the table began to wait for its next move, or for the next hand."""
    clock_was_reset: bool = False
    own_resets: tuple[tuple[int, float], ...] = ()
    """While seats move at the same time: each whose clock has restarted after a drop, and when."""
    attended: bool = False
    """Whether any of the `active_people` is connected."""
    attended_changed_at: float = 0
    legs: tuple[LegFields, ...] = ()
    is_last_hand: bool = False

    # These are derived from the rest. They are cached, since every move reads them.
    status: Status = Status.WAITING
    active_people: tuple[int, ...] = ()
    """The people still in the match for whom no bot is moving."""
    is_down_to_bots: bool = False
    """Whether every person has resigned or been knocked out."""
    left_to_bots_at: int = 0
    """The position at which the last person went."""
    only_moves_since: int = 0
    """The position since which there have been only moves that changed nothing but the cards."""
    known_due_at: tuple[int, float | None] = (-1, None)
    """A position, and the next deadline there."""

    def copy(self) -> "Table":
        twin = Table(*_fields_of(self))  # Five times as quick as `replace`.
        twin.play = self.play and self.play.copy()
        return twin

    def after(self, log: Iterable[Entry]) -> "Table":
        table = self.copy()
        for entry in log:
            table.apply(entry.event(), entry.at)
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

    @property
    def progress(self) -> int:
        """It grows with each move, and at a sealed table also with each step of the dealing."""
        return self.play.match.actions if self.play else 0

    @property
    def next_hand(self) -> int:
        return self.play.match.number + 1 if self.play else 1

    def next_leg(self) -> LegFields:
        """The leg that starts with the next hand. It is empty if none does."""
        return self.legs[-1] if self.legs and self.legs[-1]["hand"] == self.next_hand else {}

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

    def is_host(self, player: Player | None) -> bool:
        if player is None:
            return False
        if self.host is None:
            return self.terms.hosting is not None and player.id == self.terms.opener
        return player.id == self.host and (self.host_stays or self.seat_of(player) is not None)

    def is_with_the_players(self, player: Player | None) -> bool:
        """Whether their chat is the players', and not the watchers'."""
        return self.has_sat(player) or (self.host_stays and self.is_host(player))

    def has_sat(self, player: Player | None) -> bool:
        return self.chair_of(player) is not None

    def cards_of(self, seat: int) -> int:
        """The seat whose cards the player in this chair may see."""
        return seat

    def known_people(self) -> list[Player]:
        """The people whom a state names."""
        people = (chair.player if chair.is_person else chair.kicked for chair in self.chairs)
        return [person for person in people if person]

    def renamed(self, players: dict[int, Player]) -> "Table":
        """A copy with these people under their new names. The log holds only ids."""

        def new(player: Player | None) -> Player | None:
            return player and players.get(player.id, player)

        twin = self.copy()
        twin.chairs = tuple(
            replace(c, player=new(c.player), kicked=new(c.kicked)) for c in self.chairs
        )
        return twin

    def rules_in_words(self) -> list[str]:
        return self.terms.game.rules_in_words(self.terms.rules)

    def is_closing(self) -> bool:
        """Whether play has ended at a sealed table, which then waits for the seeds."""
        return False

    def final_scores(self) -> list[int]:
        return self.play.match.scores if self.play else []

    def free_chairs(self) -> list[int]:
        return [seat for seat, c in enumerate(self.chairs) if not (c.player or c.kept_for)]

    def kept_chair(self, player: Player | None) -> int | None:
        for seat, chair in enumerate(self.chairs):
            if player and chair.kept_for and chair.kept_for.id == player.id:
                return seat
        return None

    def free_chair(self, player: Player | None = None) -> int | None:
        """The one that is kept for this player, or else the first that anybody may take."""
        kept = self.kept_chair(player)
        return next(iter(self.free_chairs()), None) if kept is None else kept

    def people(self) -> list[int]:
        return [seat for seat, chair in enumerate(self.chairs) if chair.is_person]

    def holding_up_the_deal(self) -> list[int]:
        """The people who have yet to give their seed's hash or, once all have, their seed."""
        given = attrgetter("seed" if self.status == Status.SEEDING else "seed_hash")
        return [seat for seat in self.people() if not given(self.chairs[seat])]

    def is_out(self, seat: int) -> bool:
        """Whether the seat has lost all that it had, and only watches the rest."""
        return self.play is not None and seat not in self.play.match.seats_in()

    def _active_people(self) -> list[int]:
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

    def sides_staying(self) -> int:
        teams = self.terms.game.teams
        return len({teams[seat] if teams else seat for seat in self.staying()})

    def awaited(self) -> list[int]:
        """The people whom a dealt table is waiting for."""
        if self.play is None or self.ending:
            return []
        if not self.play.match.hand.is_over():
            return self.play.awaited()
        if self.is_down_to_bots:
            # The last person to be knocked out gets to see that hand before the bots finish.
            return [seat for seat in self.people() if self.is_out(seat)]
        return [seat for seat in self.active_people if not self.chairs[seat].ready]

    def places(self) -> list[int] | None:
        play = self.play
        return play.attendance.places(play.match.merits()) if play and self.ending else None

    def departure(self, seat: int) -> str | None:
        """Why the seat's player is not placed by their score. See `Attendance.departure`."""
        if self.play:
            return self.play.attendance.departure(seat)
        return events.Ending.NO_SHOW.value if self.chairs[seat].no_show else None

    def apply(self, event: Event, at: float) -> None:
        self.position += 1
        if isinstance(event, events.Moved) and (play := self.play):
            if not play.move(event.seat, event.move):
                self._charge_overtime(event.seat, at)
                self._start_waiting(at)
            # Most moves change only the cards. But the end of a hand may knock somebody out, and
            # once a bot has moved for a person, each move of that seat may change their place.
            if not (play.match.hand.is_over() or play.attendance.bot_moves(event.seat)):
                return
        else:
            before, self.chairs = self.chairs, chairs_after(self.chairs, event, at)
            self._apply_to_table(event, at, before)
        self._update_derived(at)

    def _apply_to_table(self, event: Event, at: float, before: Chairs) -> None:  # noqa: C901
        match event:
            case events.Dealt():
                self._deal(at)
            case events.Connected(seat) if self.play and self.play.is_simultaneous_now():
                if seat not in dict(self.own_resets):
                    self.own_resets += ((seat, at),)
            case events.Connected(seat) if seat in self.awaited() and not self.clock_was_reset:
                # The clock restarts after a drop, but only once, so reconnecting cannot stall.
                if self.status == Status.PLAYING:
                    self._charge_overtime(seat, self.chairs[seat].away_since)
                self.waiting_since, self.clock_was_reset = at, True
            case events.SeatsSet(count):
                self.terms = replace(self.terms, seats=count)
            case events.TermsChanged(change):
                self.terms = self.terms.changed(change)
            case events.Reseeded(master):
                self.master, self.reseeds = master or self.master, self.reseeds + 1
            case events.HostChanged(player):
                self.host = player and player.id
            case events.HostStays():
                self.host_stays = True
            case events.Ejected(seat) | events.Kicked(seat) if person := before[seat].player:
                self.kicked_users += (person.id,)
            case events.LegSet(leg):
                self.legs = (*(each for each in self.legs if each["hand"] != leg["hand"]), leg)
            case events.LastHandCalled():
                self.is_last_hand = True
            case events.Outage():
                self.saw_outage = True
            case events.Stopped(seat):
                self.stopped_by = seat
            case events.Finished(ending):
                self.ending = ending.value
            case events.RematchOffered(seat, room=room):
                self.rematch = seat, room
            case events.RematchWithdrawn():
                self.rematch = None
        if self.play is None:
            self.full_since = (self.full_since or at) if all(c.player for c in self.chairs) else 0
        elif isinstance(event, events.AttendanceEvent):
            game = self.terms.game
            stand_in = game.bot(event.text) if event.text else game.house_bot
            self.play.attendance.note_event(event.seat, event.kind, stand_in)

    def _update_derived(self, at: float) -> None:
        self.only_moves_since = self.position
        self.status = self._status()
        self.active_people = tuple(self._active_people())
        if not self.is_down_to_bots:
            self.left_to_bots_at = self.position
        self.is_down_to_bots = self._is_down_to_bots()
        if (attended := self._is_attended()) != self.attended:
            self.attended, self.attended_changed_at = attended, at

    def _is_down_to_bots(self) -> bool:
        return bool(self.play) and all(self.chairs[seat].bot for seat in self.staying())

    def _is_attended(self) -> bool:
        return any(self.chairs[person].process for person in self.active_people)

    def _deal(self, at: float) -> None:
        terms, leg = self.terms, self._leg_to_deal()
        if self.play:
            self.play.match.next_hand(leg)
            self.play.last_mover = NOBODY
        else:
            deal = Deal(self.master, [chair.seed for chair in self.chairs if chair.is_person])
            bots = [terms.game.bot(chair.bot) if chair.bot else None for chair in self.chairs]
            match = start_match(terms.game, terms.rules, terms.seats, deal, leg)
            self.play = Play(match, Attendance(bots), [0] * terms.seats)
        self._start_waiting(at)

    def _leg_to_deal(self) -> Leg | None:
        terms, leg = self.terms, self.next_leg()
        return read_leg(leg, terms.game, terms.rules, terms.seats) if leg else None

    def _charge_overtime(self, seat: int, until: float) -> None:
        control = self.terms.time_control
        if not control.bank:
            return
        chair = self.chairs[seat]
        late = until - max(self.waiting_since, self.attended_changed_at) - control.move
        if late > 0 and chair.process:
            self.chairs = with_chair(
                self.chairs, seat, replace(chair, overtime=chair.overtime + late)
            )

    def _start_waiting(self, at: float) -> None:
        self.waiting_since, self.clock_was_reset, self.own_resets = at, False, ()


_fields_of = attrgetter(*[each.name for each in fields(Table)])


def empty_table(terms: Terms, master: str) -> Table:
    return Table(terms, master, (Chair(),) * terms.seats, attended_changed_at=terms.opened_at)


def is_run(game: Game, rules: Rules, chairs: Sequence[Chair]) -> bool:
    bots = sum(bool(chair.bot) for chair in chairs)
    return len(chairs) == bots + 1 and bots in game.run_bots and game.is_open_ended(rules)


def settled(terms: Terms, rules: Rules, chairs: Sequence[Chair]) -> TermsChange:
    """What the terms become with these rules and chairs.

    A table never becomes rated, because people sat down at it on the word that it was not.
    """
    game, has_bots = terms.game, any(chair.bot for chair in chairs)
    rated = terms.rated and not has_bots and not game.is_open_ended(rules)
    return {"rules": rules, "rated": rated, "is_run": is_run(game, rules, chairs)}
