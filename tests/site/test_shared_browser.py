"""What one person leaves behind in a browser does not act for, or as, the next."""

import pytest
from django.test import Client

from accounts import friends, tokens
from accounts.users import create_guest


def test_signing_out_voids_a_personal_link(client):
    client.force_login(create_guest("Ann"))
    path = client.post("/api/v1/personal-links", {}, "application/json").json()["path"]
    client.post("/sign-out")
    assert Client().post(path).status_code == 410


def ask_bo(client, headers):
    body = {"do": "befriend", "name": "Bo"}
    return client.post("/api/v1/ties", body, "application/json", headers=headers)


def test_a_page_drawn_for_somebody_else_does_not_act_as_the_new_user(client):
    vic, ann, bo = map(create_guest, ["Vic", "Ann", "Bo"])
    client.force_login(ann)
    answer = ask_bo(client, {"X-User-Id": str(vic.pk)})
    assert answer.status_code == 401
    assert "other_user" in answer.text
    assert not friends.requests_to(bo)


@pytest.mark.parametrize("caller", ["own page", "no header", "token"])
def test_other_callers_are_not_refused(client, caller):
    vic, ann, bo = map(create_guest, ["Vic", "Ann", "Bo"])
    client.force_login(ann)
    bearer = f"Bearer {tokens.issue_api_token(ann)}"
    headers = {
        "own page": {"X-User-Id": str(ann.pk)},
        "no header": {},
        "token": {"Authorization": bearer, "X-User-Id": str(vic.pk)},
    }
    assert ask_bo(client, headers[caller]).status_code == 200
    assert list(friends.requests_to(bo)) == [ann]
