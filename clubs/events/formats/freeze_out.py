"""A freeze-out: Hold'em at many tables, until one player is left.

A table cannot change its players, because the deal depends on their seeds. So to move anybody, the
tables concerned end after the hand in play, and new ones open with the same chips.
"""

from collections import defaultdict
from datetime import datetime
from functools import partial
from math import inf
from random import Random
from typing import cast

from django.db.models import Count, F, Q, QuerySet

from clubs.events import freeze_out_rating, legs, tables
from clubs.events.formats.base import Format
from clubs.events.models import Entrant, Event, Pairing
from clubs.events.pairing import freeze_out
from common.refusals import RefusedError
from engine.rules import Rules
from games import store
from games.models import Match
from table.chairs import Chair
from table.legs import set_opening

State = Entrant.State
LATE_LEVELS = 3
"""New players may enter until this level of blinds ends."""
MOST_BLIND = 10**9


class FreezeOut(Format):
    columns = ("chips",)

    def __init__(self, event: Event) -> None:
        super().__init__(event)
        self._seen: dict[int, legs.Leg] = {}

    def begin(self, now: datetime) -> None:
        super().begin(now)
        self.fill_with_bots()

    def admit(self, entrant: Entrant, now: datetime) -> None:
        if entrant.out_at is not None:
            raise RefusedError("too_late", "You are out, and a freeze-out has no way back.", 409)
        if entrant.pk is None:
            if self.event.stage > LATE_LEVELS:
                message = f"Late entry closed at the end of level {LATE_LEVELS}."
                raise RefusedError("too_late", message, 409)
            entrant.chips = self._rule("stack")

    def fill_with_bots(self) -> None:
        """Enters bots for the seats that are empty now. They have chips and places like anybody."""
        event = self.event
        if not event.bots or event.stage > LATE_LEVELS:
            return
        entered = [entrant.user for entrant in event.entrants.filter(user__kind="bot")]
        for bot in tables.spare_bots(entered, -self._with_chips().count() % event.seats):
            event.entrants.create(user=bot, chips=self._rule("stack"))

    def rules(self) -> Rules:
        first = self._rule("blind")
        blind = freeze_out.big_blind(first, max(1, self.event.stage), MOST_BLIND)
        ante = min(self._rule("ante") * blind // first, MOST_BLIND)
        return self.event.all_rules | {"blind": blind, "ante": ante}

    def open_room(self, pairing: Pairing) -> Match:
        game, sittings = self.event.rule_book, list(pairing.sittings.all())
        entrants = [sitting.entrant for sitting in sittings]
        # The chips of somebody who has gone stay in play, and the house bot pays their blinds.
        keepers = tables.spare_bots([e.user for e in entrants], sum(e.has_gone for e in entrants))
        chairs = [
            Chair(store.player_of(keepers.pop()), game.house_bot.label)
            if entrant.has_gone
            else Chair(store.player_of(entrant.user), game.usual_bot.label * entrant.is_bot)
            for entrant in entrants
        ]
        opening = partial(set_opening, stacks=[sitting.stack for sitting in sittings], button=0)
        match = tables.open_room(self.event, chairs, self.rules(), opening)
        if absent := [each.seat for each in sittings if each.entrant.state == State.ABSENT]:
            store.act(match.pk, partial(legs.seat_the_absent, seats=absent))
        return match

    def look_at_tables(self) -> None:
        dealt = tables.unsettled(self.event).filter(match__dealt_at__isnull=False)
        for pairing in tables.with_players(dealt.exclude(read_to=F("match__position"))):
            self._seen[pairing.pk] = _read(pairing)

    def follow_tables(self) -> None:
        for pairing in tables.with_players(tables.unsettled(self.event).filter(pk__in=self._seen)):
            leg = self._seen[pairing.pk]
            if leg.table.position > pairing.read_to:
                self._follow(pairing, leg)
                pairing.save(update_fields=["read_to"])

    def steer_tables(self) -> None:
        rules = self.rules()
        blind, ante = cast(int, rules["blind"]), cast(int, rules["ante"])
        in_play = tables.unsettled(self.event).filter(
            match__dealt_at__isnull=False, match__ending=""
        )
        has_absentee = Q(sittings__entrant__state=State.ABSENT)
        needy = in_play.filter(Q(closing=True) | Q(stage__lt=self.event.stage) | has_absentee)
        for pairing in needy.distinct():
            steer = partial(legs.steer, blind=blind, ante=ante, closing=pairing.closing)
            store.act(str(pairing.match_id), steer)
            Pairing.objects.filter(pk=pairing.pk).update(stage=self.event.stage)

    def settle(self, pairing: Pairing, match: Match, now: datetime) -> None:
        sittings = list(pairing.sittings.all())
        leg = self._seen.get(pairing.pk)
        if match.verdict == Match.Verdict.INVALID:
            # Nothing that happened there counts, so everybody has the chips that they brought.
            leg = legs.Leg(store.opening_table(match), [s.stack for s in sittings], {}, {})
        elif leg is None or not leg.table.ending:
            leg = _read(pairing)
        self._follow(pairing, leg)
        for position, seat in enumerate(leg.from_next_button()):
            entrant = sittings[seat].entrant
            entrant.last_table, entrant.position = pairing.pk, position
            if entrant.state == State.PLAYING and not entrant.is_bot and leg.is_away(seat):
                entrant.state = State.ABSENT
            entrant.save(update_fields=["last_table", "position", "state"])

    def seat_players(self, now: datetime) -> None:
        event = self.event
        if event.ends_at and now >= event.ends_at:
            # After an outage the blinds rise by one level, not by all that were missed.
            is_late = now >= event.ends_at + event.period
            event.stage += 1
            event.ends_at = (now if is_late else event.ends_at) + event.period
            event.touch()
        in_play = tables.unsettled(event)
        if in_play.filter(closing=True).exists():
            return
        left = Count("sittings", filter=Q(sittings__entrant__chips__gt=0))
        sizes = dict(in_play.annotate(left=left).values_list("pk", "left"))
        waiting = list(self._with_chips().filter(pairing=None).order_by("position", "pk"))
        if broken := freeze_out.tables_to_break(sizes, len(waiting), event.seats):
            in_play.filter(pk__in=broken).update(closing=True)
        elif waiting:
            self._reseat(waiting)

    def hold(self) -> None:
        tables.unsettled(self.event).update(closing=True)

    def is_over(self, now: datetime) -> bool:
        return self.event.entrants.filter(out_at=None).count() <= 1

    def close(self) -> bool:
        """Chips pass from table to table, so one void table spoils the whole result."""
        stands = not self.event.pairings.filter(match__voided=True).exists()
        freeze_out_rating.rate(self.event, self.ranked(), stands)
        return stands

    def merit(self, entrant: Entrant) -> tuple[float, ...]:
        if entrant.out_at is None:
            return inf, entrant.chips
        return entrant.out_at, entrant.out_with

    def ranked(self) -> list[tuple[int, Entrant]]:
        """A player's points are the number of players whom they have outlasted."""
        rows = super().ranked()
        out = sum(entrant.out_at is not None for _, entrant in rows)
        for place, entrant in rows:
            is_placed = entrant.out_at is not None or self.event.is_finished
            entrant.points = len(rows) - place if is_placed else out
        return rows

    def progress(self) -> str:
        rules = self.rules()
        blind, ante = cast(int, rules["blind"]), rules["ante"]
        return f"Level {self.event.stage}: blinds {blind // 2:,}/{blind:,}" + (
            f", ante {ante:,}" if ante else ""
        )

    def plan_in_words(self) -> str:
        return (
            f"Tables of up to {self.event.seats}, until one player is left. The blinds rise every "
            f"{self.event.minutes:g} minutes, and entry stays open for {LATE_LEVELS} levels. "
            "Of players who bust in the same hand, the one who began it with more chips is higher."
        )

    def _rule(self, name: str) -> int:
        return cast(int, self.event.all_rules[name])

    def _with_chips(self) -> QuerySet[Entrant]:
        return self.event.entrants.filter(chips__gt=0)

    def _follow(self, pairing: Pairing, leg: legs.Leg) -> None:
        """Copies a table's chips and busts to its entrants, all at once so that they add up."""
        pairing.read_to = leg.table.position
        for sitting in pairing.sittings.all():
            entrant, seat = sitting.entrant, sitting.seat
            before = _progress_of(entrant)
            entrant.chips = leg.chips[seat]
            if not entrant.has_gone:
                entrant.out_at, entrant.out_with = leg.busts.get(seat, (None, 0))
                if leg.has_come(seat):
                    entrant.played = 1
                    entrant.state = entrant.state if leg.is_away(seat) else State.PLAYING
                if seat in leg.resigned:
                    entrant.state, entrant.out_at = State.LEFT, leg.resigned[seat]
            if _progress_of(entrant) != before:
                entrant.save()
                self.event.touch()

    def _reseat(self, waiting: list[Entrant]) -> None:
        event, by_id = self.event, {entrant.pk: entrant for entrant in waiting}
        groups = defaultdict(list)
        for entrant in waiting:
            groups[entrant.last_table].append(entrant.pk)
        Random(event.pk).shuffle(groups[0])  # The newcomers draw for their seats.
        seated = freeze_out.reseat(list(groups.values()), event.seats)
        tables.plan(event, [[by_id[pk] for pk in table] for table in seated if len(table) > 1])


def _read(pairing: Pairing) -> legs.Leg:
    stacks = [sitting.stack for sitting in pairing.sittings.all()]
    return legs.read(cast(Match, pairing.match), stacks)


def _progress_of(entrant: Entrant) -> tuple[object, ...]:
    return entrant.chips, entrant.out_at, entrant.state, entrant.played
