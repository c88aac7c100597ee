"""Ladder matches, from the request for one to the rating that it leaves."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from accounts import users
from accounts.models import User
from common.refusals import REFUSALS
from games import exits, facts, rooms, store
from games.models import Match
from games.summaries import summaries
from lab.ladder.rating import ESTABLISHED_AFTER, NEWCOMER, rate
from lab.ladder.rungs import BOTS, ladder_of
from moderation import reports
from moderation.models import Conduct
from pages.export import pieces
from ratings.models import LedgerEntry
from table import deadlines, hosting, playing, seating
from table.terms import DAY
from tests.site.test_moderation import client_of
from tests.support.tables import Scene
from training.ladder import pairing
from training.ladder.models import Entry, LadderRating
from training.luck import flags, measuring
from training.luck.models import Measurement
from verify.matches import set_voided, verify_match

EIGHTS = ladder_of("eights")


@pytest.fixture(autouse=True)
def _quick_luck(monkeypatch):
    monkeypatch.setitem(measuring.PLAYOUTS, "full", 1)


class Climb(Scene):
    """The user's ladder match."""

    def __init__(self, user, game="eights"):
        self.users, self.players = [user], [store.player_of(user)]
        self.id = pairing.room_for(user, ladder_of(game)).pk
        self.now, self.up_since = time.time(), 0

    def resigned(self):
        self.deal().do(playing.resign, 0)
        return self

    def judge(self):
        verify_match(self.id)
        facts.deliver()
        return self

    def measure(self):
        measuring.measure(self.id)
        facts.deliver()
        return self

    @property
    def summary(self):
        return summaries([self.match])[0]

    @property
    def change(self):
        return self.summary["seats"][0]["rating_change"]


def post(client, game="eights", **body):
    return client.post("/api/v1/ladder", {"game": game, **body}, content_type="application/json")


def board(client, query=""):
    return client.get(f"/api/v1/ladder?game=eights{query}").json()


def rated(name, rating, matches=ESTABLISHED_AFTER):
    user = users.create_guest(name)
    figures = {"deviation": 50, "matches": matches, "wins": 1}
    provisional = matches < ESTABLISHED_AFTER
    user.ladder_ratings.create(game="eights", rating=rating, provisional=provisional, **figures)
    return user


def test_a_match_is_rated_by_its_adjusted_margin_and_shows_no_verdict_before_that(ada):
    climb = Climb(ada, "holdem").deal().play(choice=1).judge()
    assert climb.match.verdict == "valid"
    assert (climb.summary["verdict"], climb.change) == ("pending", None)

    climb.measure()
    ladder, figures = ladder_of("holdem"), climb.match.figures.get(seat=0)
    rung = ladder.rung_of(climb.summary["seats"][1]["bot"])
    expected = rate(NEWCOMER, ladder.performance(rung, figures.adjusted_margin), ladder.noise)
    assert (figures.hands, figures.luck != 0) == (ladder.hands, True)
    answer = client_of(ada).get(f"/api/v1/matches/{climb.id}").json()
    assert (answer["verdict"], answer["rated"]) == ("valid", True)
    assert [seat["rating_change"] for seat in answer["seats"]] == [
        pytest.approx(expected.rating - NEWCOMER.rating),
        None,
    ]
    assert answer["sheet"]["buttons"][0]["to"] == "/ladder/play?game=holdem"
    me = client_of(ada).get("/api/v1/ladder?game=holdem").json()["me"]
    assert (me["rating"], me["matches"]) == (pytest.approx(expected.rating), 1)
    assert board(client_of(ada))["me"] is None
    assert not ada.ratings.exists()
    assert not LedgerEntry.objects.exists()
    assert "Hold’em ladder" in client_of(ada).get(f"/u/{ada.pk}").text
    assert json.loads("".join(pieces(ada)))["ladder"][0]["match"] == climb.id


def test_the_same_room_is_given_until_the_match_ends(ada, bo):
    client = client_of(ada)
    first = post(client).json()["id"]
    climb = Climb(ada).deal()
    assert first == climb.id == post(client).json()["id"]
    assert client.post("/ladder/play", {"game": "eights"}).url == f"/t/{first}"
    assert first not in (post(client, "holdem").json()["id"], post(client_of(bo)).json()["id"])
    climb.do(playing.resign, 0)
    assert post(client).json()["id"] != first


@pytest.mark.django_db(transaction=True)
def test_requests_at_the_same_moment_open_one_room(ada):
    def ask(_):
        try:
            return pairing.room_for(ada, EIGHTS).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(ask, range(8)))) == Match.objects.count() == 1


def test_the_player_chooses_neither_the_opponent_nor_the_rules(ada, bo):
    answer = post(client_of(ada), bots=["easy"], rules={"hands": 1}).json()
    assert len(answer["warnings"]) == 2
    climb = Climb(ada)
    climb.sit(0)
    with pytest.raises(REFUSALS, match="host"):
        climb.do(hosting.set_rules, 0, rules={"hands": 1})
    with pytest.raises(REFUSALS, match="no free seat"):
        store.act(climb.id, partial(seating.sit, player=store.player_of(bo), seed_hash="5e"))
    climb.give_seed(0)
    with pytest.raises(REFUSALS, match="open-ended"):
        climb.play_a_hand().do(playing.stop, 0)
    climb.do(playing.resign, 0)
    with pytest.raises(REFUSALS, match="picks your next opponent"):
        rooms.rematch(climb.match, ada)


def test_closing_the_room_before_the_deal_is_free_and_keeps_the_opponent():
    user = rated("Ada", EIGHTS.rungs[4].rating)
    first = Climb(user)
    first.do(seating.leave, 0)
    facts.deliver()
    user.ladder_ratings.update(rating=EIGHTS.rungs[0].rating)
    second = Climb(user)
    assert second.id != first.id
    assert pairing.bot_seat(second.match).bot == EIGHTS.rungs[4].bot.label
    assert not Entry.objects.exists()


def test_resigning_costs_as_much_as_the_worst_match_could(ada):
    climb = Climb(ada).resigned().judge()
    worst = rate(NEWCOMER, -1e9, EIGHTS.noise).rating
    assert climb.change == pytest.approx(worst - NEWCOMER.rating)
    assert climb.change < 0
    assert (climb.summary["rated"], ada.ladder_ratings.get().wins) == (True, 0)


def test_a_closed_tab_keeps_the_match_for_a_week_and_then_loses_it(ada):
    climb = Climb(ada).deal().play(until=lambda table: table.seq > 3 and table.awaited())
    seq = climb.table.seq
    climb.wait(DAY)
    with pytest.raises(REFUSALS):
        climb.do(deadlines.call_bot, 0, up_since=0)
    climb.depart(0)
    assert (climb.wait(5.9 * DAY).seq, climb.match.ending) == (seq, "")

    climb.wait(0.2 * DAY)
    own = climb.judge().summary["seats"][0]
    assert (own["place"], own["departure"], own["bot_moves"]) == (2, "abandoned", 0)
    assert own["rating_change"] < 0
    assert not Conduct.objects.exists()


def test_nobody_loses_while_the_bot_is_to_move(ada):
    climb = Climb(ada).deal().play(until=lambda table: table.play.due())
    climb.depart(0)
    assert climb.wait(8 * DAY).awaited() == [0]
    assert climb.wait(7 * DAY).ending == "abandoned"


def test_a_match_that_fails_verification_costs_nothing_and_holds_nothing_up(ada):
    broken = Climb(ada).resigned()
    Match.objects.filter(pk=broken.id).update(scores=[5, 5])
    summary = broken.judge().summary
    assert (summary["verdict"], summary["rated"], broken.change) == ("invalid", False, None)
    assert not ada.ladder_ratings.exists()
    assert Climb(ada).resigned().judge().change < 0


def test_a_match_whose_measuring_kept_dying_counts_as_played_and_holds_nothing_up(ada):
    stuck = Climb(ada, "holdem").deal().play(choice=1).judge()
    later = Climb(ada, "holdem").resigned().judge()
    Measurement.objects.update(tries=measuring.MOST_TRIES)
    stuck.measure()
    ladder, (own, other) = ladder_of("holdem"), stuck.match.scores
    entry = stuck.match.ladder_entry
    assert not stuck.match.figures.exists()
    assert entry.performance == ladder.performance(ladder.rung_of(entry.bot), own - other)
    assert later.change < 0


def test_walking_away_between_hands_loses_too(ada):
    climb = Climb(ada).deal().play(until=lambda table: table.status == "between")
    climb.depart(0)
    assert climb.wait(7.1 * DAY).ending == "abandoned"
    assert climb.judge().change == pytest.approx(
        rate(NEWCOMER, None, EIGHTS.noise).rating - NEWCOMER.rating
    )


def test_results_count_in_the_order_played_and_follow_voids_and_rebuilds(ada):
    first = Climb(ada, "holdem").deal().play(choice=1)
    second = Climb(ada, "holdem").resigned().judge()
    assert second.summary["verdict"] == "pending"
    first.judge().measure()
    assert list(Entry.objects.order_by("number").values_list("pk", flat=True)) == [
        first.id,
        second.id,
    ]
    both = LadderRating.objects.values("rating", "matches").get()
    assert both["rating"] == pytest.approx(NEWCOMER.rating + first.change + second.change)

    set_voided(first.id, True)
    facts.deliver()
    alone = rate(NEWCOMER, None, ladder_of("holdem").noise).rating
    assert LadderRating.objects.values_list("rating", "matches").get() == (alone, 1)
    assert (first.summary["rated"], first.change) == (False, None)

    set_voided(first.id, False)
    facts.deliver()
    assert LadderRating.objects.values("rating", "matches").get() == both
    LadderRating.objects.update(rating=0)
    Entry.objects.update(rating_after=0)
    call_command("rebuild_ladder", stdout=StringIO())
    assert LadderRating.objects.values("rating", "matches").get() == both


def test_a_bar_from_rated_play_covers_the_ladder(ada):
    climb = Climb(ada).deal()
    User.objects.filter(pk=ada.pk).update(barred_until=timezone.now() + timedelta(days=1))
    exits.end_rated_play(ada)
    climb.do(playing.resign, 0)
    assert (climb.judge().summary["rated"], climb.change) == (False, None)
    assert post(client_of(ada)).json()["code"] == "barred"


def test_people_and_programs_are_ranked_apart(client):
    new, _, _ = rated("New", 1900, matches=2), rated("Low", 1300), rated("High", 1600)
    users.mark_as_program(rated("Script", 1700))
    helped = rated("Helped", 1800)
    reports.signal(helped, flags.SIGNAL, Climb(helped).match)
    users.anonymise(rated("Gone", 2000))
    banned = rated("Banned", 2000)
    User.objects.filter(pk=banned.pk).update(banned_until=timezone.now() + timedelta(days=1))

    rows = [(r["list"], r["rank"], r["name"], r["flagged"]) for r in board(client)["rows"]]
    assert rows == [
        ("people", 1, "High", False),
        ("people", 2, "Low", False),
        ("people", 3, "New", False),
        ("programs", 1, "Helped", True),
        ("programs", 2, "Script", False),
    ]
    assert len(board(client, "&list=programs")["rows"]) == 2
    assert len(board(client, "&hide_programs=1")["rows"]) == 3
    assert board(client_of(new))["me"]["rank"] == 3
    assert "Script" not in client.get("/ladder?game=eights").text
    page = client_of(helped).get("/ladder?game=eights&list=programs").text
    assert "Script" in page
    assert "you are listed with the programs" in page


@pytest.mark.parametrize("game", BOTS)
def test_the_rungs_are_listed_weakest_first(client, game):
    answer = client.get(f"/api/v1/ladder?game={game}").json()
    assert [each["bot"] for each in answer["bots"]] == BOTS[game]
    assert (answer["rows"], answer["me"]) == ([], None)
    assert "Play your first match" in client.get(f"/ladder?game={game}").text
