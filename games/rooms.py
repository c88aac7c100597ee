"""Opening rooms."""

import base64
import secrets
import string
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import friends, sanctions
from accounts.models import User
from accounts.users import bot_account
from common.limits import Limit
from common.locks import exclusive
from common.refusals import RefusedError
from engine.errors import IllegalError, MalformedError
from engine.fairdeal import digest
from engine.game import ENGINE_VERSION, Game
from engine.rules import Rules
from engine.shapes import as_whole_between
from games import codes, store
from games.clashes import player_lock
from games.models import Match
from table import seating
from table.draft import Draft, new_master
from table.events import Kind, Player
from table.state import Chair, could_be_rated, is_run

NEW_ROOMS = Limit("new rooms", count=120, seconds=600)
CODE_ATTEMPTS = 30
ID_LENGTH = 12
REPEAT_WITHIN = timedelta(minutes=1)


@dataclass(frozen=True)
class Plan:
    game: Game
    rules: Rules
    chairs: Sequence[Chair]
    """A chair with a person in it is held for them."""
    public: bool = False
    clocked: bool = False
    casual: bool = False
    is_rematch: bool = False
    with_code: bool = True

    @property
    def bots(self) -> list[str]:
        return [chair.bot for chair in self.chairs if chair.bot]

    @property
    def is_run(self) -> bool:
        return is_run(self.game, self.rules, self.chairs)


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


def open_room(plan: Plan, opener: User, match_id: str = "") -> Match:
    NEW_ROOMS.spend(opener.pk)
    with transaction.atomic():
        match = _new_match(plan, opener, match_id)
        if match.rated:
            sanctions.check_may_play_rated(opener)
        draft = Draft(store.opening_table(match), time.time())
        draft.add(Kind.SEATS, text=str(len(plan.chairs)))
        for seat, chair in enumerate(plan.chairs):
            if chair.player:
                draft.add(Kind.BOT if chair.bot else Kind.HOLD, seat, chair.bot, chair.player)
        draft.settle()
        store.commit([draft])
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
            clocked=plan.clocked,
            casual=plan.casual,
        )
        for match in recent.prefetch_related("seats"):
            taken = [(seat.number, seat.user_id, seat.bot) for seat in match.seats.all()]
            if taken == chairs and plan.game.rules(match.rules) == plan.rules:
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
    with exclusive(f"rematch:{match.pk}"):
        table = store.load(match.pk)
        player = store.player_of(user)
        seat = seating.seat_of(table, player)
        if not match.has_record:
            raise IllegalError("A rematch follows a finished match.")
        seating.check_nobody_blocked(table, friends.blocked_with(user))
        if table.rematch and (offered := Match.objects.open().filter(pk=table.rematch[1])):
            return offered[0]
        plan = Plan(
            table.terms.game,
            table.terms.rules,
            chairs=table.chairs[1:] + table.chairs[:1],
            public=match.public,
            clocked=match.clocked,
            casual=match.casual,
            is_rematch=True,
            with_code=len(table.people()) > 1,
        )
        room = open_room(plan, user)
        store.act(match.pk, lambda draft: draft.add(Kind.REMATCH, seat, room.pk, player))
        return room


def new_match_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(ID_LENGTH))


def _new_match(plan: Plan, opener: User, match_id: str) -> Match:
    match = Match(
        game=plan.game.name,
        engine=ENGINE_VERSION,
        rules=plan.game.changed_rules(plan.rules),
        seat_count=len(plan.chairs),
        public=plan.public,
        clocked=plan.public or plan.clocked,
        rated=not plan.casual and could_be_rated(plan.game, plan.rules, plan.chairs),
        casual=plan.casual,
        opener=opener,
        is_rematch=plan.is_rematch,
        is_run=plan.is_run,
    )
    for _ in range(CODE_ATTEMPTS):
        # A new seed each time, since the database may log the row that it refused.
        match.id, match.master = match_id or new_match_id(), new_master()
        match.commitment = digest(match.master)
        match.code = codes.random_code(codes.LENGTH) if plan.with_code else ""
        is_private = plan.with_code and not plan.public
        match.invite = codes.random_code(codes.INVITE_LENGTH) if is_private else ""
        try:
            with transaction.atomic():
                match.save(force_insert=True)
        except IntegrityError:
            continue
        return match
    raise RefusedError("busy", "Every room code is in use. Try again shortly.", 429)
