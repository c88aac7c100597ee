from celery import shared_task
from django.dispatch import Signal

import engine
from analysis import batches, computing
from analysis.jobs import do_once
from analysis.models import Comparison, Review
from common.processes import long_work
from engine.shapes import Json
from games.records import build_record
from lab.review import PLAYOUTS

# The plain engine is some fifty times slower, so it gets less to do and gives rougher figures.
COMPARED_HANDS = 20_000 if engine.COMPILED else 600
REVIEW_PLAYOUTS = PLAYOUTS if engine.COMPILED else 20

reviewed = Signal()
"""Sent on the lab's worker after each review task, with `match_id`. It may be sent twice."""


@shared_task(name="analysis.review")
def review(match_id: str) -> None:
    do_once(Review, match_id, _review)
    reviewed.send(Review, match_id=match_id)


@shared_task(name="analysis.comparison")
def comparison(comparison_id: int) -> None:
    do_once(Comparison, comparison_id, _compare)


@shared_task(name="analysis.play_batch")
def play_batch(key: str, order: Json) -> None:
    batches.play(key, order)


def _review(job: Review) -> Json:
    return long_work.run(computing.review, build_record(job.match), REVIEW_PLAYOUTS)


def _compare(job: Comparison) -> Json:
    bots = [job.bot, *[job.rival] * (job.seats - 1)]
    return long_work.run(computing.compare, job.game, bots, COMPARED_HANDS, job.rule)
