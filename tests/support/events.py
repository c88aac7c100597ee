"""Events driven through their routes, with tables played in this process and no worker."""

import time

from django.test import Client

from accounts.users import create_guest
from clubs.events import director
from games import facts, store
from games.models import Match
from tests.support.tables import Scene
from verify.matches import verify_match


def browser_of(user):
    if user is None:
        return Client()
    if not hasattr(user, "browser"):
        user.browser = Client()
        user.browser.force_login(user)
    return user.browser


def post(user, route, status=200, **body):
    answer = browser_of(user).post(f"/api/v1/{route}", body, "application/json")
    assert answer.status_code == status, answer.content
    return answer.json()


def get(user, route, status=200):
    answer = browser_of(user).get(f"/api/v1/{route}")
    assert answer.status_code == status, answer.content
    return answer.json()


def club_of(organiser, *members):
    club = post(organiser, "clubs", name="Thursday cards")
    for member in members:
        post(member, f"clubs/{club['id']}/join", invite=club["invite"])
    return club


class EventTable(Scene):
    def __init__(self, match_id, users):
        self.id, self.now, self.up_since = match_id, time.time(), 0
        self.users, self.players = users, [store.player_of(user) for user in users]


class Evening:
    def __init__(self, players, organiser=None, **fields):
        self.organiser = organiser or create_guest()
        self.users = [create_guest() for _ in range(players)] if type(players) is int else players
        usual = {"name": "Card night", "game": "eights", "format": "rounds"}
        if "game" not in fields:
            usual["rules"] = {"target": 1}
        self.id = post(self.organiser, "events", **usual | fields)["id"]
        for user in self.users:
            self.do("join", user)

    def do(self, action, user=None, status=200, **body):
        return post(user or self.organiser, f"events/{self.id}/{action}", status, **body)

    def start(self):
        self.do("start")
        return self

    def seen_by(self, user=None):
        return get(user or self.organiser, f"events/{self.id}")

    def rows(self):
        return {row["user_id"]: row for row in self.seen_by()["standings"]}

    def row(self, user):
        return self.rows()[user.pk]

    def tables(self):
        """Each open table, with the people who are to sit at it."""
        called = {}
        for user in self.users:
            match_id = user.entries.filter(event=self.id, pairing__match__ending="", out_at=None)
            for table in match_id.values_list("pairing__match", flat=True):
                called.setdefault(table, []).append(user)
        return [EventTable(match_id, users) for match_id, users in called.items()]

    def step(self):
        """Does what the workers would: verdicts, facts, and two of the director's steps."""
        for match_id in Match.objects.unverified().values_list("pk", flat=True):
            verify_match(match_id)
        facts.deliver()
        for _ in range(2):
            director.advance(self.id)
        return self.seen_by()

    def play_round(self):
        tables = self.tables()
        for table in tables:
            table.deal().play()
        self.step()
        return tables
