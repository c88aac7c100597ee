"""The state of a ring game: one table of Hold'em at which people come, go and rebuy all evening.

A chair and the cards that were dealt to it are separate here. Somebody may leave in mid-hand, and
a newcomer may take the chair at once, so `dealt_in` says whose cards lie at each seat. Chips belong
to a person's purse, and not to a seat.
"""

import copy
from dataclasses import dataclass
from typing import NamedTuple, cast

from engine.game import NOBODY
from engine.legs import Leg
from engine.rules import Rules, hands_in_words
from table import events
from table.chairs import Chair, Chairs
from table.events import Ending, Event, Player
from table.state import Status, Table
from table.terms import Terms


class Purse(NamedTuple):
    """One row of the ledger. `chips` is as of the last scored hand."""

    player: Player
    bought: int
    chips: int

    @property
    def net(self) -> int:
        return self.chips - self.bought


@dataclass
class RingTable(Table):
    purses: tuple[Purse, ...] = ()
    """Everybody who has sat, in the order in which they came."""
    dealt_in: tuple[int | None, ...] = ()
    """For each seat, the id of the user who was dealt the latest hand there."""
    called: tuple[int, ...] = ()
    """The seats of the next leg, while the table waits for their seeds."""
    counted_hands: int = 0

    def copy(self) -> "RingTable":
        twin = copy.copy(self)
        twin.play = self.play and self.play.copy()
        return twin

    @property
    def buy_in(self) -> int:
        return cast(int, self.terms.rules["stack"])

    @property
    def is_in_hand(self) -> bool:
        return self.play is not None and not self.play.match.hand.is_over()

    def purse_of(self, player: Player | None) -> Purse | None:
        return next((p for p in self.purses if player and p.player.id == player.id), None)

    def place_of(self, purse: Purse) -> int:
        return 1 + sum(other.net > purse.net for other in self.purses)

    def cards_of(self, seat: int) -> int:
        player = self.chairs[seat].player
        return seat if player and self.dealt_in[seat] == player.id else NOBODY

    def line_up(self) -> tuple[int, ...]:
        """The seats that would be dealt in now."""
        return tuple(seat for seat in self.people() if self._wants_cards(seat))

    def next_event(self) -> Event | None:
        """What the table does next by itself, without waiting for anybody or for the clock."""
        play = self.play
        if self.ending:
            return None
        if play and (due := play.due()):
            return events.Moved(due[0], self.terms.game.format_move(due[1]))
        for seat, holder in enumerate(self.dealt_in):
            # The house bot keeps a leaver's cards until the hand ends, or they come back to them.
            is_kept = self.is_in_hand and holder is not None and self.cards_of(seat) != seat
            if play and play.attendance.has_quit(seat) and not is_kept:
                return events.TookOver(seat, None)
        if self.is_in_hand:
            return None
        if play and play.match.over:
            return events.Finished(Ending.TARGET)
        if self.is_last_hand:
            return events.Finished(Ending.STOPPED if play else Ending.NEVER_DEALT)
        return self._step_towards_a_deal()

    def staying(self) -> list[int]:
        return self.people()

    def is_out(self, seat: int) -> bool:
        return False

    def awaited(self) -> list[int]:
        if self.is_in_hand:
            return super().awaited()
        seats = self.line_up()
        if self.ending or self.called or len(seats) < 2:
            return []
        # Only those who played the last hand have a result to look at.
        return [
            seat for seat in seats if self.cards_of(seat) == seat and not self.chairs[seat].ready
        ]

    def places(self) -> list[int] | None:
        if not (self.play and self.ending):
            return None
        purses = [self.purse_of(chair.player) for chair in self.chairs]
        return [self.place_of(purse) if purse else 0 for purse in purses]

    def departure(self, seat: int) -> str | None:
        return None

    def final_scores(self) -> list[int]:
        return [purse.net for purse in self.purses]

    def rules_in_words(self) -> list[str]:
        return ring_in_words(self.terms.rules)

    def known_people(self) -> list[Player]:
        return [purse.player for purse in self.purses]

    def has_sat(self, player: Player | None) -> bool:
        return bool(player and self.purse_of(player) and player.id not in self.kicked_users)

    def renamed(self, players: dict[int, Player]) -> "RingTable":
        twin = cast(RingTable, super().renamed(players))
        twin.purses = tuple(
            p._replace(player=players.get(p.player.id, p.player)) for p in self.purses
        )
        return twin

    def _step_towards_a_deal(self) -> Event | None:
        if self.next_leg():
            return events.Dealt()
        if self.called:
            if not all(self.chairs[seat].seed for seat in self.called):
                return None
            return events.LegSet({"hand": self.next_hand, "stacks": self._stacks(self.called)})
        seats = self.line_up()
        if len(seats) < 2 or self.awaited():
            return None
        if (
            self.play
            and self._ids(seats) == self.dealt_in
            and self._stacks(seats) == self.play.match.scores
        ):
            return events.Dealt()
        return events.SeedsCalled()

    def _ids(self, seats: tuple[int, ...]) -> tuple[int | None, ...]:
        players = [chair.player if s in seats else None for s, chair in enumerate(self.chairs)]
        return tuple(player and player.id for player in players)

    def _stacks(self, seats: tuple[int, ...]) -> list[int]:
        return [self._chips(seat) if seat in seats else 0 for seat in range(len(self.chairs))]

    def _chips(self, seat: int) -> int:
        purse = self.purse_of(self.chairs[seat].player)
        return purse.chips if purse else 0

    def _wants_cards(self, seat: int) -> bool:
        chair = self.chairs[seat]
        # Somebody who drops out between two hands keeps their place for the grace period.
        is_here = bool(chair.process) or self.cards_of(seat) == seat
        is_covered = self.play is not None and self.play.attendance.is_covered(seat)
        can_play = chair.seated and self._chips(seat) > 0
        return can_play and is_here and not (chair.sitting_out or is_covered)

    def _status(self) -> Status:
        if self.called and not self.ending:
            return Status.SEEDING
        return super()._status() if self.play or self.ending else Status.WAITING

    def _active_people(self) -> list[int]:
        if not (self.play and self.is_in_hand):
            return list(self.line_up())
        bots = self.play.attendance.bots
        return [seat for seat in self.people() if self.cards_of(seat) == seat and not bots[seat]]

    def _is_down_to_bots(self) -> bool:
        return False

    def _is_attended(self) -> bool:
        """The hand goes on for anybody who waits to play, and for a host who wants to close."""
        return self.is_last_hand or any(chair.process for chair in self.chairs)

    def _apply_to_table(self, event: Event, at: float, before: Chairs) -> None:
        match event:
            case events.Sat(player=player) if self.purse_of(player) is None:
                self.purses += (Purse(player, self.buy_in, self.buy_in),)
            case events.Rebought(seat) if purse := self.purse_of(self.chairs[seat].player):
                topped_up = Purse(purse.player, self.buy_in - purse.net, self.buy_in)
                self.purses = tuple(topped_up if each is purse else each for each in self.purses)
            case events.SeedsCalled():
                self.called = self.line_up()
                self._start_waiting(at)
            case events.Stood(seat) | events.SatOut(seat):
                left = tuple(each for each in self.called if each != seat)
                self.called = left if len(left) > 1 else ()
            case events.Dealt() if self.called:
                self.dealt_in, self.called = self._ids(self.called), ()
        super()._apply_to_table(event, at, before)

    def _leg_to_deal(self) -> Leg | None:
        if not (fields := self.next_leg()):
            return None
        leg = Leg(fields["hand"])
        leg.stacks = fields["stacks"]
        chairs = [chair if leg.stacks[seat] else Chair() for seat, chair in enumerate(self.chairs)]
        leg.players = [chair.player.name if chair.player else None for chair in chairs]
        leg.seeds = [chair.seed for chair in chairs if chair.player]
        return leg

    def _update_derived(self, at: float) -> None:
        if self.play and not self.is_in_hand and self.counted_hands < self.play.match.number:
            self.counted_hands = self.play.match.number
            stacks = dict(zip(self.dealt_in, self.play.match.scores, strict=True))
            self.purses = tuple(
                p._replace(chips=stacks.get(p.player.id, p.chips)) for p in self.purses
            )
        super()._update_derived(at)


def empty_ring(terms: Terms, master: str) -> RingTable:
    """Its opener is the host for the whole evening, whether or not they sit."""
    return RingTable(
        terms,
        master,
        (Chair(),) * terms.seats,
        attended_changed_at=terms.opened_at,
        host=terms.opener,
        host_stays=True,
        dealt_in=(None,) * terms.seats,
    )


def ring_in_words(rules: Rules) -> list[str]:
    stack, blind, ante = (cast(int, rules[name]) for name in ("stack", "blind", "ante"))
    return [
        f"Ring game of {hands_in_words(rules['hands'])}" if rules["hands"] else "Ring game",
        f"Buy in and rebuy for {stack:,} chips",
        f"Blinds of {blind // 2:,} and {blind:,}" + (f", with an ante of {ante:,}" if ante else ""),
    ]
