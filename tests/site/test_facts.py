"""Facts reach their followers by every path, whatever happens to the tasks that carry them."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts.users import create_guest
from config.celery import app
from games import facts, heartbeats, store
from games import tasks as game_tasks
from games.facts import FOLLOWERS, Fact, Follower
from games.models import Delivery, LogEntry, Match
from moderation import judging, reports
from moderation.models import Conduct
from ops.backups import restoring
from ratings import ledger
from ratings.models import Rating
from table import playing
from tests.site.test_device_runs import Device
from tests.site.test_moderation import new_moderator, won_by
from tests.support.tables import Scene
from verify import tasks as verify_tasks
from verify.matches import verify_match


@pytest.fixture
def follow(monkeypatch):
    """Adds a follower, and returns the list of the matches that it has been given."""

    def follow(*followed, name="test", first=lambda match: None):
        heard = []

        def handle(match):
            first(match)
            heard.append(match)

        monkeypatch.setitem(FOLLOWERS, name, Follower(set(followed), handle))
        return heard

    return follow


def resigned():
    scene = Scene().deal()
    scene.do(playing.resign, 0)
    return scene


def ids(matches):
    return [match.pk for match in matches]


def in_own_connection(work):
    try:
        return work()
    finally:
        connection.close()


def test_a_finish_is_told_once_and_its_task_goes_to_the_runs_queue(
    follow, monkeypatch, django_capture_on_commit_callbacks
):
    heard, sent = follow(Fact.FINISHED), []
    monkeypatch.setattr(facts.sender, "send", sent.append)
    with django_capture_on_commit_callbacks(execute=True):
        scene = resigned()
        scene.depart(1)
        assert sent == []
    assert (sent, facts.sender.queue) == ([scene.id], "runs")
    for _ in range(2):
        app.tasks[facts.sender.name](*sent)
    assert [(match.pk, match.ending) for match in heard] == [(scene.id, "resignation")]


def test_one_task_judges_a_group_of_matches_and_another_delivers_their_facts(follow):
    heard = follow(Fact.JUDGED)
    *group, other = (resigned().id for _ in range(4))
    verify_tasks.verify(*group)
    assert Match.objects.unverified().get().pk == other
    verify_match(other)
    facts.deliver(*group)
    assert ids(heard) == group


def test_a_match_that_fails_in_a_group_is_left_alone_and_the_rest_are_stored_once(follow):
    def void(match):
        assert Match.objects.filter(pk=match.pk, voided=False).update(voided=True)
        assert match.pk != bad

    follow(Fact.FINISHED, first=void)
    first, bad, last = (resigned().id for _ in range(3))
    facts.deliver(first, bad, last)
    assert {match.pk for match in Match.objects.filter(voided=True)} == {first, last}
    assert Delivery.objects.get(due_at__gt=timezone.now()).match_id == bad
    assert Delivery.objects.count() == 1


def test_beat_delivers_a_fact_whose_process_died_before_it_sent_the_task(follow):
    heard = follow(Fact.FINISHED)
    scene = resigned()  # In these tests no task is ever sent.
    scheduled = app.conf.beat_schedule[facts.deliver.name]["task"]
    assert app.amqp.router.route({}, scheduled)["queue"].name == "runs"
    app.tasks[scheduled]()
    assert ids(heard) == [scene.id]
    assert not Delivery.objects.exists()


def test_the_sweep_tells_of_an_abandoned_match_and_of_a_room_that_nobody_came_to(
    follow, monkeypatch
):
    heard = follow(Fact.FINISHED)
    deserted, empty = Scene().deal(), Scene()
    monkeypatch.setattr(heartbeats, "living", lambda now: {"another": 0})
    for days in (10, 20, 30):
        game_tasks.sweep(deserted.now + days * 86400)
    facts.deliver()
    assert {match.pk: match.has_record for match in heard} == {deserted.id: True, empty.id: False}


def test_a_device_run_is_finished_and_then_judged(follow):
    finished, judged = follow(Fact.FINISHED), follow(Fact.JUDGED, name="other")
    device = Device()
    summary = device.verdict(device.play(hands=1))
    facts.deliver()
    assert ids(finished) == ids(judged) == [summary["id"]]


def test_a_restore_tells_of_each_match_that_it_closes_even_a_damaged_one(follow):
    heard = follow(Fact.FINISHED)
    scenes = [Scene().deal(), Scene().deal(), Scene()]
    LogEntry.objects.filter(match=scenes[0].id, kind="seed").update(kind="junk")
    restoring.mark_unfinished()
    restoring.finish()
    facts.deliver()
    assert sorted(ids(heard)) == sorted(scene.id for scene in scenes)


def test_each_verdict_is_told_and_a_repeated_task_adds_nothing(follow):
    heard, scene = follow(Fact.JUDGED), resigned()
    for again in (False, False, True):
        verify_match(scene.id, again=again)
        facts.deliver()
        Match.objects.update(scores=[999, 0])
    assert [match.verdict for match in heard] == ["valid", "invalid"]


def test_a_void_and_its_undoing_are_told(follow):
    heard, moderator = follow(Fact.VOIDED), new_moderator()
    cheat, victim = create_guest(), create_guest()
    report = reports.report(victim, cheat, "Cheats", match=won_by(cheat, victim).match)
    void = judging.act(moderator, report, "void", "Cheating", None)
    facts.deliver()
    judging.undo(moderator, report, void, "Cleared")
    facts.deliver()
    assert [match.voided for match in heard] == [True, False]


@pytest.mark.django_db(transaction=True)
def test_a_fact_and_the_change_that_it_tells_of_are_stored_together(follow, monkeypatch):
    follow(Fact.JUDGED)
    judged = resigned()
    monkeypatch.setattr(ledger, "rate", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        verify_match(judged.id)
    assert not Delivery.objects.exists()

    in_play = Scene().deal()
    monkeypatch.setattr(facts, "publish", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        in_play.do(playing.resign, 0)
    assert not store.load(in_play.id).ending


def test_a_failing_follower_is_rolled_back_and_retried_and_holds_up_nothing(follow):
    failures = [OSError()]

    def fail_once(match):
        if failures:
            Rating.objects.all().delete()
            raise failures.pop()

    shaky = follow(Fact.FINISHED, name="shaky", first=fail_once)
    steady, scene = follow(Fact.FINISHED), resigned()
    verify_match(scene.id)
    for _ in range(2):
        facts.deliver()
    assert (shaky, ids(steady)) == ([], [scene.id])
    assert (scene.match.verdict, Rating.objects.count(), Conduct.objects.count()) == ("valid", 2, 2)

    Delivery.objects.update(due_at=timezone.now())
    facts.deliver()
    assert ids(shaky) == ids(steady) == [scene.id]


def test_a_worker_that_dies_inside_a_follower_loses_nothing(follow):
    def die(match):
        raise SystemExit

    follow(Fact.FINISHED, first=die)
    scene = resigned()
    with pytest.raises(SystemExit):
        facts.deliver()
    heard = follow(Fact.FINISHED)
    facts.deliver()
    assert ids(heard) == [scene.id]


def test_a_worker_leaves_the_deliveries_of_a_follower_that_it_does_not_know(follow):
    follow(Fact.FINISHED)
    resigned()
    del FOLLOWERS["test"]
    waiting = list(Delivery.objects.values())
    facts.deliver()
    assert list(Delivery.objects.values()) == waiting != []


@pytest.mark.django_db(transaction=True)
def test_a_fact_that_commits_after_a_later_one_is_not_skipped(follow):
    slow, quick = resigned(), resigned()
    heard = follow(Fact.VOIDED)

    def overtake():
        facts.publish(Fact.VOIDED, quick.id)
        facts.deliver()

    with ThreadPoolExecutor(1) as other, transaction.atomic():
        facts.publish(Fact.VOIDED, slow.id)
        other.submit(in_own_connection, overtake).result()
    facts.deliver()
    assert ids(heard) == [quick.id, slow.id]


@pytest.mark.django_db(transaction=True)
def test_two_workers_make_a_delivery_once(follow, monkeypatch):
    inside, both_have_read = Event(), Event()
    heard = follow(Fact.FINISHED, first=lambda match: (inside.set(), both_have_read.wait(60)))
    scene, lock = resigned(), facts.exclusive
    with ThreadPoolExecutor(1) as other:
        first = other.submit(in_own_connection, facts.deliver)
        assert inside.wait(60)
        monkeypatch.setattr(facts, "exclusive", lambda name: both_have_read.set() or lock(name))
        facts.deliver()
        first.result()
    assert ids(heard) == [scene.id]
