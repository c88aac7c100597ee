"""The banner that says who is waiting, when one of the two has blocked the other."""

from accounts import friends
from tests.support.tables import Scene


def test_the_banner_leaves_out_only_those_whom_the_visitor_has_blocked(client):
    scene = Scene(people=3)
    scene.sit(0)
    scene.depart(0)
    scene.sit(1)
    visitor, waiting = scene.users[:2]
    client.force_login(visitor)
    friends.block(waiting, visitor)  # Nobody is told that they were blocked.
    assert "is waiting for you" in client.get("/fairness").text
    friends.block(visitor, waiting)
    assert "is waiting for you" not in client.get("/fairness").text
