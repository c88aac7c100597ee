"""Makes players' own puzzles on the lab's queue, as soon as their match has been reviewed."""

import secrets

from celery import shared_task
from django.dispatch import receiver
from django.utils import timezone

import engine
from accounts.models import User
from analysis.jobs import do_once
from analysis.models import Review
from analysis.tasks import reviewed
from common.processes import long_work
from engine.shapes import Json
from games import store
from games.records import build_record, players_at_the_deal
from lab.puzzles.judging import CONFIRMING_DEALS
from lab.puzzles.slips import puzzles_from
from training.puzzles.models import OwnPuzzle, SlipSearch
from training.puzzles.tries import player_lock

# The plain engine gets fewer deals. Its errors are then larger, so it confirms fewer slips.
DEALS = CONFIRMING_DEALS if engine.COMPILED else 300


@receiver(reviewed)
def after_a_review(match_id: str, **signal: object) -> None:
    for review in Review.objects.filter(pk=match_id, result__isnull=False):
        if review.match.may_show_seeds:
            SlipSearch.objects.get_or_create(pk=match_id, defaults={"asked_at": timezone.now()})
            search_slips(match_id)


@shared_task(name="puzzles.slipsearch")
def search_slips(match_id: str) -> None:
    do_once(SlipSearch, match_id, _search)


def _search(job: SlipSearch) -> Json:
    match = store.ended_match(job.pk)
    log = store.read_log(match.pk)
    record, players = build_record(match, log), players_at_the_deal(match, log)
    reviewed_seats = (Review.objects.get(pk=match.pk).result or {})["seats"]
    slips = [
        slip["move"]
        for seat, account in zip(record["seats"], reviewed_seats, strict=True)
        if "bot" not in seat
        for slip in account["mistakes"]
    ]
    found = long_work.run(puzzles_from, record, slips, DEALS) if slips else []
    for each in found:
        user_id = players[each["seat"]] or 0
        with player_lock(user_id):
            for user in User.objects.filter(pk=user_id).exclude(kind=User.Kind.DELETED):
                fields = {"id": secrets.token_hex(6), "user": user, "game": match.game}
                OwnPuzzle.objects.get_or_create(
                    match=match, move=each["move"], defaults=fields | {"stored": each["puzzle"]}
                )
    return {"slips": len(slips), "puzzles": len(found)}
