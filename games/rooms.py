"""Opening rooms."""

import base64
import string
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import friends, sanctions
from accounts.models import User
from accounts.users import bot_account
from common import statements
from common.limits import Limit
from common.locks import exclusive
from common.refusals import RefusedError
from engine.catalog import find_game
from engine.errors import IllegalError, MalformedError
from engine.fairdeal import digest
from engine.game import Game
from engine.rules import Rules
from engine.shapes import as_whole_between
from games import codes, store
from games.clashes import player_lock
from games.mirror import columns_of
from games.models import Match
from games.sources import HOOKS, Hooks, hooks_of
from table import events, seating
from table.chairs import Chair
from table.draft import Command, Draft
from table.events import Player
from table.state import is_run, settled
from table.terms import (
    PRIVATE,
    PRIVATE_REMATCH,
    PUBLIC_REMATCH,
    RING,
    RUN,
    Preset,
    Terms,
    TimeControl,
)

NEW_ROOMS = Limit("new rooms", count=120, seconds=600)
CODE_ATTEMPTS = 30
ID_LENGTH = 12
REPEAT_WITHIN = timedelta(minutes=1)


@dataclass(frozen=True)
class Plan:
    """A room to be opened. This one is private, for two people and a bot, with the site's clock:

    chairs = line_up(game, seats=3, bots=["easy"], host=store.player_of(user))
    match = open_room(Plan(game, game.rules({}), chairs, clocked=True), user)
    """

    game: Game
    rules: Rules
    chairs: Sequence[Chair]
    """A chair with a person in it is held for them."""
    preset: Preset = PRIVATE
    clocked: bool = False
    """Whether to use the site's clock. A public table always does."""
    time_control: TimeControl | None = None
    """In place of the one that the site's settings give."""
    casual: bool = False
    with_code: bool = True
    opening: Command | None = None
    """Runs before anybody has a seat. A tournament sets the stacks with it."""
    master: str = field(default="", repr=False)
    """In place of a new one, for a deal that several tables share. See `Reveal.published`."""
    sealed: bool = False

    def __post_init__(self) -> None:
        if self.sealed and not (self.game.can_be_sealed and len(self.chairs) == 2):
            raise MalformedError("Only Hold’em with two seats can be sealed.")
        if self.sealed and self.bots:
            raise MalformedError("A sealed table takes no bots: the server would know their cards.")

    @property
    def bots(self) -> list[str]:
        return [chair.bot for chair in self.chairs if chair.bot]

    @property
    def is_run(self) -> bool:
        return is_run(self.game, self.rules, self.chairs)


def site_time_control(game: Game, *, clocked: bool) -> TimeControl:
    clock = settings.MOVE_CLOCK if clocked else 0
    move, bank = (clock / 2, clock * 2) if game.has_time_bank else (clock, 0)
    return TimeControl(move, bank, settings.ABSENCE_GRACE, settings.BOT_DELAY)


def line_up(game: Game, seats: object, bots: Sequence[str], host: Player | None) -> list[Chair]:
    """The host first, if there is one, and the bots last."""
    count = as_whole_between(seats, "The number of seats", game.min_seats, game.max_seats)
    if len(bots) >= count:
        raise MalformedError("At least one seat must be left for a person.")
    labels = [seating.bot_label(game, name) for name in bots]
    people = [Chair(host)] + [Chair()] * (count - len(bots) - 1)
    return people + [
        Chair(store.player_of(bot_account(number)), label) for number, label in enumerate(labels)
    ]


def open_room(plan: Plan, opener: User | None, match_id: str = "") -> Match:
    """With no `opener`, the site opens it."""
    if opener:
        NEW_ROOMS.spend(opener.pk)
    master = plan.master or store.new_master()
    match = unsaved_match(plan, opener, match_id or new_match_id(), master)
    if opener and match.rated:
        sanctions.check_may_play_rated(opener)
    draft = _first_draft(plan, match)
    # Every refusal comes before the first write, so a caller's transaction needs no savepoint.
    with transaction.atomic(savepoint=False):
        if has_a_code := _insert_with_codes(match, plan):
            store.commit([draft])
    if not has_a_code:
        raise RefusedError("busy", "Every room code is in use. Try again shortly.", 429)
    return match


def open_room_unless_repeated(plan: Plan, opener: User) -> Match:
    """For a form. Sent again, it gives the same room, as long as nobody else has come to it."""
    chairs = [(seat, c.player.id, c.bot) for seat, c in enumerate(plan.chairs) if c.player]
    with player_lock(opener):
        recent = Match.objects.open().filter(
            public=False,
            opened_at__gt=timezone.now() - REPEAT_WITHIN,
            opener=opener,
            game=plan.game.name,
            seat_count=len(plan.chairs),
            casual=plan.casual,
        )
        for match in recent.prefetch_related("seats"):
            taken = [(seat.number, seat.user_id, seat.bot) for seat in match.seats.all()]
            is_alike = match.clocked == plan.clocked and plan.game.rules(match.rules) == plan.rules
            if is_alike and match.reveal.sealed == plan.sealed and taken == chairs:
                return match
        return open_room(plan, opener)


def open_room_once(plan: Plan, opener: User, request_id: str) -> Match:
    """For a program, which may want many rooms alike, and so names the request that it repeats."""
    # The room's id follows from the request's, so nothing more has to be stored.
    mac = salted_hmac("room id", ascii((opener.pk, request_id)), algorithm="sha256").digest()
    match_id = base64.b64encode(mac, altchars=b"xy").decode()[:ID_LENGTH]
    with player_lock(opener):
        return Match.objects.filter(pk=match_id).first() or open_room(plan, opener, match_id)


def rematch(match: Match, user: User) -> Match:
    """The room that follows a finished match, with the seats moved round so that another leads."""
    if reason := hooks_of(match).no_rematch:
        raise IllegalError(reason)
    with exclusive(f"rematch:{match.pk}"):
        table = store.load(match.pk)
        player = store.player_of(user)
        seat = seating.seat_of(table, player)
        if not match.has_record:
            raise IllegalError("A rematch follows a finished match.")
        seating.check_nobody_blocked(table, friends.blocked_with(user))
        if table.rematch and (offered := Match.objects.open().filter(pk=table.rematch[1])):
            return offered[0]
        game = find_game(match.game)  # A new table gets the newest version of the rules.
        moved_round = table.chairs[1:] + table.chairs[:1]
        chairs = [c for c in moved_round if c.player and c.player.kind != User.Kind.DELETED]
        if len(chairs) < game.min_seats:
            raise IllegalError("There can be no rematch, as your opponent deleted their account.")
        plan = Plan(
            game,
            game.rules(match.rules),
            chairs,
            preset=PUBLIC_REMATCH if match.public else PRIVATE_REMATCH,
            clocked=match.clocked,
            casual=match.casual,
            with_code=len(table.people()) > 1,
            sealed=match.reveal.sealed,
        )
        room = open_room(plan, user)
        store.act(match.pk, lambda draft: draft.add(events.RematchOffered(seat, player, room.pk)))
        return room


def new_match_id() -> str:
    return codes.random_code(ID_LENGTH, string.ascii_letters + string.digits)


def unsaved_match(plan: Plan, opener: User | None, match_id: str, master: str) -> Match:
    preset = RUN if plan.is_run and plan.preset == PRIVATE else plan.preset
    if plan.sealed:
        preset, master = replace(preset, reveal=replace(preset.reveal, sealed=True)), ""
    clocked = plan.clocked or preset.public
    terms = Terms(
        **vars(preset),
        id=match_id,
        game=plan.game,
        rules=plan.rules,
        seats=len(plan.chairs),
        time_control=plan.time_control or site_time_control(plan.game, clocked=clocked),
        rated=not plan.casual,
    )
    columns = columns_of(terms.changed(settled(terms, plan.rules, plan.chairs)))
    if HOOKS.get(preset.source, Hooks()).ratings:
        columns["rated"] = terms.rated  # Its own ratings may count a match against bots.
    columns.update(opener=opener, casual=plan.casual)
    columns.update(master=master, commitment=master and digest(master))
    return Match(id=match_id, staying_host=opener if preset == RING else None, **columns)


def _first_draft(plan: Plan, match: Match) -> Draft:
    draft = Draft(store.opening_table(match), time.time())
    draft.add(events.SeatsSet(len(plan.chairs)))
    if plan.opening:
        plan.opening(draft)
    for seat, chair in enumerate(plan.chairs):
        if chair.player and chair.bot:
            draft.add(events.BotSeated(seat, chair.player, chair.bot))
        elif chair.player:
            draft.add(events.SeatHeld(seat, chair.player))
    draft.settle()
    return draft


def _insert_with_codes(match: Match, plan: Plan) -> bool:
    """Returns False if every code that it tried was in use."""
    is_private = plan.with_code and not match.public
    for clashes in range(CODE_ATTEMPTS):
        match.code = codes.room_code(clashes) if plan.with_code else ""
        match.invite = codes.random_code(codes.INVITE_LENGTH) if is_private else ""
        if statements.insert_unless_taken(match):
            return True
    return False
