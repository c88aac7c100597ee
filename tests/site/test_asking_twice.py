"""A double click on a review or a comparison sends two requests at once."""

import pytest
from django.db.models import QuerySet

from analysis import jobs
from analysis.models import Comparison, Job, Review
from common.limits import Limit
from tests.support.tables import Scene, result


@pytest.fixture
def second_click_gets_in_first(monkeypatch):
    """The second request runs whole just after the first has found that there is no job yet."""

    def arrange(click):
        first = QuerySet.first
        answers = []

        def overtaken(rows):
            found = first(rows)
            if issubclass(rows.model, Job) and found is None:
                monkeypatch.setattr(QuerySet, "first", first)
                answers.append(click())
            return found

        monkeypatch.setattr(QuerySet, "first", overtaken)
        monkeypatch.setattr(jobs, "MOST_WAITING", 1)
        monkeypatch.setattr(jobs, "NEW_JOBS", Limit("jobs", count=1, seconds=600))
        return click(), *answers

    return arrange


def test_a_comparison_is_made_once(client, sent, second_click_gets_in_first):
    one, other = second_click_gets_in_first(lambda: client.post("/lab/comparisons", {"seats": 3}))
    assert (one.status_code, other.status_code, one.url) == (302, 302, other.url)
    assert (Comparison.objects.count(), sent) == (1, ["analysis.comparison"])


def test_a_review_is_made_once(client, sent, second_click_gets_in_first):
    scene = Scene(rules={"target": 1, "draw": 1}).deal().play()
    result(scene)
    answers = second_click_gets_in_first(lambda: client.post(f"/api/v1/matches/{scene.id}/review"))
    assert [answer.status_code for answer in answers] == [202, 202]
    assert (Review.objects.count(), sent) == (1, ["analysis.review"])
