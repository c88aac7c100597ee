from datetime import timedelta

import pytest
from django.utils import timezone

from analysis import jobs, tasks
from analysis.models import Comparison, Review
from tests.support.tables import Scene, result


def test_a_review_waits_for_the_verdict_and_is_worked_out_once(client, sent, monkeypatch):
    scene = Scene(rules={"target": 1, "draw": 1}).deal().play()
    route = f"/api/v1/matches/{scene.id}/review"
    assert (client.post(route).status_code, sent) == (202, [])
    result(scene)
    assert [client.post(route).status_code for _ in range(2)] == [202, 202]
    assert sent == ["analysis.review"]

    tasks.review(scene.id)
    monkeypatch.setattr("analysis.computing.Reviewer", None)
    Review.objects.update(started_at=None)
    tasks.review(scene.id)
    found = client.post(route).json()["review"]
    assert len(found["hands"][0]["chances"]) == scene.table.seq + 1
    assert sent == ["analysis.review"]


def test_a_lost_task_is_sent_again_and_a_dead_workers_job_is_taken_over(client, sent):
    page = client.post("/lab/comparisons", {"game": "Eights", "rule": " DRAW=1 "}).url
    assert client.get(page).status_code == 202
    Comparison.objects.update(started_at=timezone.now())
    tasks.comparison(Comparison.objects.get().pk)
    assert (client.get(page).status_code, len(sent)) == (202, 1)

    long_ago = timezone.now() - timedelta(minutes=5)
    Comparison.objects.update(started_at=long_ago, asked_at=long_ago)
    assert (client.get(page).status_code, len(sent)) == (202, 2)
    tasks.comparison(Comparison.objects.get().pk)
    text = client.get(page).text
    assert "the rule “Draw one card, then pass”" in text
    assert ("Seat 2<" in text, "eat 0" in text, "draw=1" in text) == (True, False, False)


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"bot": "expert"}, "is one of easy, medium, hard"),
        ({"rival": "manage.py:main"}, "is one of easy, medium, hard"),
        ({"seats": "8"}, "from 2 to 7"),
        ({"rule": "target=1000"}, "draw=1"),
    ],
)
def test_a_comparison_is_one_of_the_few_on_the_form(client, form, words):
    answer = client.post("/lab/comparisons", form)
    assert (answer.status_code, words in answer.text) == (400, True)
    assert not Comparison.objects.exists()


def test_only_so_many_jobs_wait_at_once(client):
    forms = [{"seats": seats, "bot": bot} for seats in range(2, 8) for bot in ("easy", "hard")]
    answers = [client.post("/lab/comparisons", form).status_code for form in forms]
    assert answers == [302] * jobs.MOST_WAITING + [429] * (len(forms) - jobs.MOST_WAITING)
    assert client.post("/lab/comparisons", forms[0]).status_code == 302
