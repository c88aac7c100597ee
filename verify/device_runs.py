"""Issuing a run to be played on a device, and taking it back in."""

import time
from datetime import timedelta
from functools import partial

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from accounts.users import bot_account
from common.refusals import RefusedError
from engine.catalog import find_game
from engine.errors import MalformedError
from engine.fairdeal import digest
from engine.game import ENGINE_VERSION
from engine.shapes import Json
from engine.solo import PERSON
from games import handoff, store
from games.log import append
from games.models import Match, Seat
from games.records import build_record
from games.rooms import Plan, new_match_id
from table.draft import new_master
from table.events import Ending, Event, Kind
from table.state import Status
from verify import run_tokens
from verify.models import Commitment, IssuedRun
from verify.run_tokens import RunTerms

COMMITMENT_LASTS = timedelta(hours=1)
TOKEN_LASTS = timedelta(days=30)
ALREADY_SUBMITTED = "That run has already been submitted."


def commit_to_a_deal(user: User) -> str:
    master = new_master()
    expires_at = timezone.now() + COMMITMENT_LASTS
    made = Commitment.objects.create(
        commitment=digest(master), master=master, user=user, expires_at=expires_at
    )
    return made.commitment


def issue(user: User, plan: Plan, seed: str, commitment: str | None) -> Json:
    game = plan.game
    if any(game.bot(label).searches for label in plan.bots):
        raise MalformedError("A bot that searches plays only on the server.")
    expires_at = timezone.now() + TOKEN_LASTS
    with transaction.atomic():
        terms = RunTerms(
            run=IssuedRun.objects.create(id=new_match_id(), user=user, expires_at=expires_at).pk,
            user=user.pk,
            game=game.name,
            rules=game.changed_rules(plan.rules),
            bots=plan.bots,
            engine=ENGINE_VERSION,
            master=_use_commitment(user, commitment) if commitment else new_master(),
            seed=seed,
            expires=int(expires_at.timestamp()),
        )
    record = build_record(_match(terms), _opening(terms, user))
    del record["scores"], record["events"], record["hands"]
    token = run_tokens.sign(terms)
    return {
        "id": terms.run,
        "user": user.pk,
        "token": token,
        "expires": terms.expires,
        "record": record,
    }


def owner_among(people: list[User], terms: RunTerms) -> User:
    """A run counts only for the user to whom it was issued, whoever else hands it in."""
    for person in people:
        if person.pk == terms.user:
            return person
    owner = User.objects.filter(pk=terms.user).first()
    message = "That run was issued to somebody else."
    if owner and owner.is_guest:
        message += f" The guest {owner.name} began it, and only they can hand it in."
    elif owner and owner.is_active:
        message += f" {owner.name} began it, and can sign in here to hand it in."
    raise RefusedError("not_yours", message, 403)


def check_usable(terms: RunTerms) -> None:
    """Used comes before expired, so that a late repeat is not told that its run was lost."""
    if Match.objects.filter(pk=terms.run).exists():
        raise RefusedError("used", ALREADY_SUBMITTED, 409)
    if terms.expires < time.time():
        message = f"That run's token has expired. A token lasts {TOKEN_LASTS.days} days."
        raise RefusedError("expired", message, 410)


def submit(
    user: User,
    terms: RunTerms,
    actions: list[tuple[int, str]],
    score: int,
    covered_from: int | None = None,
) -> None:
    """Stores the run as a finished match, unchecked. A worker gives the verdict.

    After `covered_from` actions, the house bot played for the person.
    """
    opening, now = _opening(terms, user), time.time()
    log = opening + [Event(Kind.MOVE, now, seat, text) for seat, text in actions]
    if covered_from is not None:
        cover = Event(Kind.COVER, now, PERSON, find_game(terms.game).house_bot.label)
        log.insert(len(opening) + covered_from, cover)
    match = _match(terms)
    match.claimed_score, match.position = score, len(log)
    with transaction.atomic(), connection.cursor() as cursor:
        # Of two submissions at the same moment, only one deletes the row.
        if IssuedRun.objects.filter(pk=terms.run).delete()[0] == 0:
            if not Match.objects.filter(pk=terms.run).exists():
                message = "That run's token is void: the site has been restored from a backup."
                raise RefusedError("expired", message, 410)
            raise RefusedError("used", ALREADY_SUBMITTED, 409)
        match.save(force_insert=True)
        Seat.objects.bulk_create(
            Seat(match=match, number=e.seat, user_id=e.player.id, bot=e.text if e.seat else "")
            for e in opening
            if e.player
        )
        append(cursor, [(match.pk, 0, log)])
        transaction.on_commit(partial(handoff.ask_for_verdict, match.pk, is_run=True))


def drop_moves_after(run: Match, bad_action: int) -> None:
    """Nothing after the first bad move is evidence, and a forger could send megabytes of it."""
    moves = run.log.filter(kind=Kind.MOVE.value).order_by("position")
    if bad_move := moves[bad_action:].first():
        run.log.filter(position__gt=bad_move.position).delete()


def forget_expired() -> None:
    for model in (Commitment, IssuedRun):
        model.objects.filter(expires_at__lt=timezone.now()).delete()


def _use_commitment(user: User, commitment: str) -> str:
    unused = Commitment.objects.filter(pk=commitment, user=user, expires_at__gt=timezone.now())
    master = unused.values_list("master", flat=True).first()
    if master is None or unused.delete()[0] == 0:
        message = "That commitment is not yours, or is used or over an hour old. Take another."
        raise RefusedError("commitment", message, 409)
    return master


def _match(terms: RunTerms) -> Match:
    now = timezone.now()
    return Match(
        id=terms.run,
        opener_id=terms.user,
        game=terms.game,
        engine=terms.engine,
        rules=terms.rules,
        seat_count=1 + len(terms.bots),
        public=False,
        clocked=False,
        rated=False,
        is_run=True,
        on_device=True,
        master=terms.master,
        commitment=digest(terms.master),
        status=Status.FINISHED.value,
        ending=Ending.STOPPED.value,
        dealt_at=now,
        finished_at=now,
        verdict=Match.Verdict.PENDING,
    )


def _opening(terms: RunTerms, user: User) -> list[Event]:
    now = time.time()
    return [
        Event(Kind.SIT, now, 0, digest(terms.seed), store.player_of(user)),
        Event(Kind.SEED, now, 0, terms.seed),
        *(
            Event(Kind.BOT, now, number + 1, label, store.player_of(bot_account(number)))
            for number, label in enumerate(terms.bots)
        ),
    ]
