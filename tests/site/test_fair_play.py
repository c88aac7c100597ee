from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from accounts.users import create_guest
from benchmarks import farming
from common.refusals import RefusedError
from engine.catalog import GAMES
from games import facts, seeks
from moderation.models import Action, Report
from ratings import guards, ledger
from ratings.models import LedgerEntry, Rating
from table import playing
from tests.support.tables import Scene
from verify.matches import verify_match


def review(scene, again=False):
    verify_match(scene.id, again=again)
    facts.deliver()


def public_game(user, *, leaves, outage=False):
    scene = Scene(users=[user, create_guest()], public=True, rules={"target": 1}).deal()
    if outage:
        scene.up_since = scene.now + 1
    if leaves:
        scene.depart(0)
        scene.wait(50)
    review(scene.play())


def penalties(user):
    taken = Action.objects.filter(subject=user).order_by("pk")
    return [a.until and round((a.until - a.taken_at) / timedelta(minutes=1)) for a in taken]


def test_leaving_earns_a_warning_and_then_growing_time_outs():
    user = create_guest()
    for _ in range(11):
        public_game(user, leaves=True)
    assert penalties(user) == [None, 10, 30, 90, 270, 810, 2430, 4320, 4320]
    with pytest.raises(RefusedError, match="out of matchmaking"):
        seeks.seek(User.objects.get(pk=user.pk), GAMES["eights"])


def test_a_regular_may_leave_now_and_then_but_not_six_times_running():
    user = create_guest()
    for leaves in [False] * 10 + [True] * 5:
        public_game(user, leaves=leaves)
    assert penalties(user) == []
    public_game(user, leaves=True)
    assert penalties(user) == [None]


def test_an_outage_never_counts():
    user = create_guest()
    for _ in range(4):
        public_game(user, leaves=True, outage=True)
    assert penalties(user) == []


def test_one_sided_pairs_and_instant_resignations_are_flagged_once_and_capped():
    farmer, accomplice = create_guest(), create_guest()
    for _ in range(12):
        scene = Scene(users=[farmer, accomplice]).deal()
        scene.do(playing.resign, 1)
        review(scene)
    assert [report.subject for report in Report.objects.order_by("pk")] == [accomplice, farmer]
    assert farmer.ratings.get().mu == pytest.approx(1500 + guards.PAIR_CAP)

    LedgerEntry.objects.update(created_at=timezone.now() - timedelta(hours=25))
    ledger.count_result("tomorrow", "eights", {farmer.pk: 1, accomplice.pk: 2}, 1)
    tomorrow = farmer.ratings.get().mu
    assert tomorrow > 1501 + guards.PAIR_CAP
    ledger.rebuild()
    assert farmer.ratings.get().mu == tomorrow


def test_the_ledger_discounts_fresh_guests_as_the_simulation_does():
    farmer = create_guest()
    for number in range(30):
        ledger.count_result(f"m{number}", "eights", {farmer.pk: 1, create_guest().pk: 2}, 1)
    gained = Rating.objects.get(user=farmer).mu - 1500
    assert gained == pytest.approx(
        farming.farmed(True, farming.fresh_guests, days=1, matches_a_day=30)
    )
    assert gained < farming.farmed(False, farming.fresh_guests, days=1, matches_a_day=30) / 8


def test_six_regulars_still_get_meaningful_ratings():
    fits, spreads = zip(*(farming.regulars(True, seed) for seed in range(5)), strict=True)
    assert sum(fits) / 5 > 0.75
    assert min(spreads) > 50


def test_conduct_is_noted_once_even_if_the_admin_verifies_before_a_worker():
    scene = Scene().deal()
    scene.do(playing.resign, 0)
    for _ in range(2):
        review(scene, again=True)
    assert [conduct.resigned_at_once for conduct in scene.users[0].conduct.all()] == [True]
