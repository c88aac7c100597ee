"""Runs that were played on a device, as stored matches."""

import time
from functools import partial
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from accounts.users import bot_account
from engine.fairdeal import digest
from engine.game import Game
from engine.rules import Rules
from engine.shapes import Json
from games import handoff, store
from games.log import append
from games.models import Match, Seat
from games.records import build_record
from table.events import Event, Kind


class DeviceRun(NamedTuple):
    id: str
    user: User
    game: Game
    rules: Rules
    bots: list[str]
    master: str
    seed: str


def opening_record(run: DeviceRun) -> Json:
    record = build_record(_match(run), _opening(run))
    del record["scores"], record["events"], record["hands"]
    return record


def save(
    run: DeviceRun, actions: list[tuple[int, str]], score: int, covered_from: int | None
) -> None:
    opening, now = _opening(run), time.time()
    log = opening + [Event(Kind.MOVE, now, seat, text) for seat, text in actions]
    if covered_from is not None:
        log.insert(len(opening) + covered_from, Event(Kind.COVER, now, 0, run.game.house_bot.label))
    match = _match(run)
    match.claimed_score, match.position = score, len(log)
    with transaction.atomic(), connection.cursor() as cursor:
        match.save(force_insert=True)
        Seat.objects.bulk_create(
            Seat(match=match, number=e.seat, user_id=e.player.id, bot=e.text if e.seat else "")
            for e in opening
            if e.player
        )
        append(cursor, [(match.pk, 0, log)])
        transaction.on_commit(partial(handoff.ask_for_verdict, match.pk, is_run=True))


def _match(run: DeviceRun) -> Match:
    now = timezone.now()
    return Match(
        id=run.id,
        opener=run.user,
        game=run.game.name,
        engine=run.game.engine_version,
        rules=run.game.changed_rules(run.rules),
        seat_count=1 + len(run.bots),
        public=False,
        clocked=False,
        rated=False,
        is_run=True,
        on_device=True,
        master=run.master,
        commitment=digest(run.master),
        status="finished",
        ending="stopped",
        dealt_at=now,
        finished_at=now,
        verdict=Match.Verdict.PENDING,
    )


def _opening(run: DeviceRun) -> list[Event]:
    now = time.time()
    return [
        Event(Kind.SIT, now, 0, digest(run.seed), store.player_of(run.user)),
        Event(Kind.SEED, now, 0, run.seed),
        *(
            Event(Kind.BOT, now, number + 1, label, store.player_of(bot_account(number)))
            for number, label in enumerate(run.bots)
        ),
    ]
