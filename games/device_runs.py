"""Runs that were played on a device, as stored matches."""

import time
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.users import bot_account
from engine.game import Game
from engine.replay import Replay
from engine.rules import Rules
from engine.shapes import Json
from games import mirror, rooms, store
from games.models import Match
from games.records import build_record
from table.chairs import Chair
from table.draft import Draft
from table.events import Covered, Ending, Event, Moved
from table.seating import run_opening
from table.terms import DEVICE


class DeviceRun(NamedTuple):
    """What the server settled when it issued the run."""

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
    """Stores the run as a finished match. The house bot played from action `covered_from` on."""
    match = _match(run)
    match.claimed_score, match.dealt_at = score, timezone.now()
    match.verdict = Match.Verdict.PENDING
    draft = Draft(store.opening_table(match), time.time())
    for event in _opening(run):
        draft.add(event)
    played: list[Event] = [Moved(seat, move) for seat, move in actions]
    if covered_from is not None:
        played.insert(covered_from, Covered(0, run.game.house_bot.label))
    # The moves are logged but not applied. They may be illegal, and that is for the worker to say.
    draft.entries += [event.entry(draft.now) for event in played]
    draft.finish(Ending.STOPPED)
    with transaction.atomic():
        match.save(force_insert=True)
        store.commit([draft])


def save_outcome(match: Match, replay: Replay) -> None:
    """Stores the scores and places of a valid run, which are not known until it is replayed."""
    Match.objects.filter(pk=match.pk).update(scores=replay.match.scores)
    places = replay.places()
    for seat in range(len(places)):
        match.seats.filter(number=seat).update(**mirror.outcome(replay.attendance, places, seat))


def _match(run: DeviceRun) -> Match:
    chairs = [Chair(), *(Chair(bot=label) for label in run.bots)]
    plan = rooms.Plan(run.game, run.rules, chairs, DEVICE)
    return rooms.unsaved_match(plan, run.user, run.id, run.master)


def _opening(run: DeviceRun) -> list[Event]:
    bots = [(store.player_of(bot_account(number)), bot) for number, bot in enumerate(run.bots)]
    return run_opening(store.player_of(run.user), run.seed, bots)
