"""Issuing a run to be played on a device, and taking it back in."""

import time
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from common.refusals import RefusedError
from engine.catalog import find_game
from engine.errors import MalformedError
from engine.fairdeal import digest
from engine.shapes import Json
from games.device_runs import DeviceRun, opening_record, save
from games.models import Match
from games.rooms import Plan, new_match_id
from games.store import new_master
from table.events import Moved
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
    for bot in map(game.bot, plan.bots):
        if bot.searches:
            raise MalformedError(f"The bot {bot.name} plays only on the server.")
    expires_at = timezone.now() + TOKEN_LASTS
    with transaction.atomic():
        terms = RunTerms(
            run=IssuedRun.objects.create(id=new_match_id(), user=user, expires_at=expires_at).pk,
            user=user.pk,
            game=game.name,
            rules=game.changed_rules(plan.rules),
            bots=plan.bots,
            engine=game.engine_version,
            master=_use_commitment(user, commitment) if commitment else new_master(),
            seed=seed,
            expires=int(expires_at.timestamp()),
        )
    return {
        "id": terms.run,
        "user": user.pk,
        "token": run_tokens.sign(terms),
        "expires": terms.expires,
        "record": opening_record(_run_of(terms, user)),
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
    """A used token is reported as used even once expired: its run was stored, and is not lost."""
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
    with transaction.atomic():
        # Of two submissions at the same moment, only one deletes the row.
        if IssuedRun.objects.filter(pk=terms.run).delete()[0] == 0:
            if not Match.objects.filter(pk=terms.run).exists():
                message = "That run's token is void: the site has been restored from a backup."
                raise RefusedError("expired", message, 410)
            raise RefusedError("used", ALREADY_SUBMITTED, 409)
        save(_run_of(terms, user), actions, score, covered_from)


def drop_moves_after(run: Match, bad_action: int) -> None:
    """Deletes the moves after the first bad one. They prove nothing, and could take megabytes."""
    moves = run.log.filter(kind=Moved.kind).order_by("position")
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


def _run_of(terms: RunTerms, user: User) -> DeviceRun:
    game = find_game(terms.game, terms.engine)
    rules = game.rules(terms.rules)
    return DeviceRun(terms.run, user, game, rules, terms.bots, terms.master, terms.seed)
