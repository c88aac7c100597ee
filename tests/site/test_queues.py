"""Which queue does what, so that a rated verdict waits for nothing long."""

import os
from datetime import timedelta

import pytest
import yaml
from celery.app.task import Task
from django.utils import timezone

from analysis import computing, jobs
from analysis.models import Comparison
from common.handoff import QUEUES
from common.processes import long_work
from config.celery import app, make_app
from engine.errors import GameError
from engine.replay import replay_record
from games import heartbeats
from games import tasks as game_tasks
from games.models import Match, Seat
from games.records import build_record
from table import playing
from tests.support.sites import ROOT
from tests.support.tables import Scene
from verify import tasks
from verify.replaying import replay_for_verdict


@pytest.fixture
def queued(monkeypatch):
    """Each match's task, and the queue that it was sent to."""
    sent = {}
    monkeypatch.setattr(
        Task, "apply_async", lambda task, ids, queue, **_: sent.update({ids[0]: (task, queue)})
    )
    return sent


@pytest.fixture
def in_own_process(monkeypatch):
    monkeypatch.setattr(long_work, "needs_own_process", True)


def against(bot, **terms):
    return Scene(people=1, bots=[bot], **terms).deal()


def give_up(scene):
    scene.do(playing.resign, 0)
    return scene


def test_a_match_against_an_expert_is_passed_from_the_quick_queue_to_its_own(queued):
    easy, expert = give_up(against("easy")), give_up(against("expert"))
    for scene in (easy, expert):
        tasks.verify(scene.id)
    assert (easy.match.verdict, expert.match.verdict) == ("valid", "pending")
    ((task, queue),) = queued.values()
    assert queue == "experts"
    task(expert.id)
    assert expert.match.verdict == "valid"


def test_a_backlog_of_experts_does_not_crowd_a_rated_match_out_of_the_sweep(queued, monkeypatch):
    monkeypatch.setattr(tasks, "SWEEP_AT_MOST", 1)
    expert, rated = give_up(against("expert")), Scene(rules={"target": 1}).deal().play()
    for minutes, scene in ((2, expert), (1, rated)):
        then = timezone.now() - timedelta(minutes=minutes)
        Match.objects.filter(pk=scene.id).update(finished_at=then)
    tasks.sweep()
    assert (queued[expert.id][1], queued[rated.id][1]) == ("experts", "celery")


def test_only_the_experts_queue_sweeps_a_table_with_an_expert(monkeypatch):
    easy, expert = against("easy"), against("expert")
    Match.objects.update(due_at=0)
    Seat.objects.filter(bot="").update(process="a dead process")
    monkeypatch.setattr(heartbeats, "living", lambda now: {"another": 0})
    swept = []
    monkeypatch.setattr(game_tasks, "_act", lambda match_id, *_: swept.append(match_id))
    for sweep, scene, queue in [
        (game_tasks.sweep, easy, "celery"),
        (game_tasks.sweep_experts, expert, "experts"),
    ]:
        swept.clear()
        sweep()
        assert swept == [scene.id] * 2  # Once for its lost socket, and once for its deadline.
        assert sweep.name in app.conf.beat_schedule
        assert app.amqp.router.route({}, sweep.name)["queue"].name == queue


def test_the_lab_shares_no_queue_with_verdicts(monkeypatch):
    queues = []
    monkeypatch.setattr(jobs, "send_task", lambda name, key, queue: queues.append(queue))
    jobs.ask(Comparison, "127.0.0.1", game="eights", bot="easy", rival="easy", seats=2)
    assert queues == ["lab"]


def taken_by(*options):
    queues = make_app().amqp.queues
    for flag, names in zip(options[::2], options[1::2], strict=True):
        {"--queues": queues.select, "--exclude-queues": queues.deselect}[flag](names.split(","))
    return list(queues.consume_from)


def test_the_first_manuals_workers_still_take_every_queue():
    pair = taken_by("--queues", "celery") + taken_by("--exclude-queues", "celery")
    assert sorted(pair) == sorted(taken_by()) == sorted(QUEUES)


def test_compose_gives_each_queue_a_worker_of_its_own():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"].values()
    workers = [each["command"] for each in services if "worker" in each["command"]]
    assert [taken_by(*command[-2:]) for command in workers] == [[queue] for queue in QUEUES]


def test_long_work_in_its_own_process_gives_the_same_answer_or_error(in_own_process):
    assert long_work.run(os.getpid) != os.getpid()
    question = ("eights", ["easy", "hard"], 20, "")
    there, here = long_work.run(computing.compare, *question), computing.compare(*question)
    assert there["bots"] == here["bots"]
    with pytest.raises(GameError, match="chess"):
        long_work.run(computing.compare, "chess", *question[1:])
    with pytest.raises(ChildProcessError):
        long_work.run(os._exit, 1)


def test_an_experts_searches_are_still_checked_in_another_process(in_own_process):
    scene = against("expert", game="holdem").play(until=lambda table: table.seq > 2)
    record = build_record(give_up(scene).match)
    assert replay_for_verdict(record).error is None

    del record["scores"], record["events"], record["hands"]

    def forgeries():
        for count, (seat, played, *_) in enumerate(record["actions"]):
            so_far = record["actions"][:count]
            legal = replay_record(record | {"actions": so_far}, searches=0).to_json()["legal"]
            others = [move for move in legal[1] if seat == 1 and move != played]
            yield from (record | {"actions": [*so_far, [1, move]]} for move in others)

    forged = next(each for each in forgeries() if not replay_record(each, searches=0).error)
    assert "which would not" in replay_for_verdict(forged).fault()["message"]
