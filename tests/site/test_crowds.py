"""Seekers who arrive together, and are seated with each other."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from accounts import friends
from accounts.users import create_guest
from common.refusals import RefusedError
from engine.catalog import GAMES
from games import clashes, crowds, rooms, seeks, store
from games.clashes import ClashError
from games.models import LogEntry, Match, Seat
from tests.support.sites import eventually
from tests.support.tables import Scene

pytestmark = pytest.mark.django_db(transaction=True)


def in_line(wishes, game="eights"):
    """Has them all wait, in this order, and then lets them go. Gives each one's room or refusal."""

    def seek(user, **options):
        try:
            return seeks.seek(user, GAMES[game], **options).pk
        except RefusedError as refusal:
            return refusal
        finally:
            connection.close()

    line, answers = seeks._line_for(game), []
    with ThreadPoolExecutor(len(wishes)) as threads, line.turn("somebody slow"):
        for wish in wishes:
            user, options = wish if isinstance(wish, tuple) else (wish, {})
            answers.append(threads.submit(seek, user, **options))
            eventually(lambda: len(line._calls) > len(answers))
    assert not line._calls
    return [answer.result() for answer in answers]


def guests(count):
    return [create_guest() for _ in range(count)]


def opened_full(room):
    return len(set(LogEntry.objects.filter(match=room).values_list("at", flat=True))) == 1


def test_a_line_is_seated_in_order_and_the_last_one_waits():
    users = guests(5)
    a, b, c, d, e = in_line(users)
    assert a == b != c == d != e
    assert opened_full(a)
    assert opened_full(c)
    assert [seat.user for seat in Seat.objects.filter(match=c)] == users[2:4]
    assert [match.pk for match in Match.objects.with_a_free_chair()] == [e]
    assert store.load(a).terms.is_seek
    assert Match.objects.get(pk=a).rated


def test_whoever_is_already_waiting_is_joined_first():
    waiting = seeks.seek(create_guest(), GAMES["eights"]).pk
    a, b, c = in_line(guests(3))
    assert waiting == a != b == c


def test_a_deserted_room_does_not_hold_up_the_line():
    deserted = seeks.seek(create_guest(), GAMES["eights"]).pk
    LogEntry.objects.update(at=time.time() - 2 * seeks.ARRIVAL_SECONDS)
    a, b = in_line(guests(2))
    assert deserted != a == b
    assert opened_full(a)


@pytest.mark.parametrize("order", [1, -1])
def test_a_block_keeps_two_in_the_line_apart(order):
    users = guests(4)
    friends.block(*users[:2][::order])
    a, b, c, d = in_line(users)
    assert a == c != b == d


def test_a_double_click_is_not_paired_with_itself():
    ada, bo = guests(2)
    assert len(set(in_line([ada, ada, bo, ada]))) == 1
    assert Seat.objects.count() == 2


def test_somebody_at_a_clocked_table_is_still_asked_first():
    playing = Scene(clocked=True).deal().users[0]
    refusal, b, c = in_line([playing, *guests(2)])
    assert isinstance(refusal, ClashError)
    assert b == c


def test_only_those_who_want_the_same_table_meet():
    sealed, three = {"sealed": True}, {"seats": 3}
    wishes = zip(guests(7), [{}, sealed, three, three, {}, sealed, three], strict=True)
    a, b, c, d, e, f, g = in_line(list(wishes), "holdem")
    assert (a, b, c, d) == (e, f, g, g)
    assert len({a, b, c}) == 3
    assert [Match.objects.get(pk=room).reveal.sealed for room in (a, b)] == [False, True]


def test_a_refusal_goes_only_to_the_person_whom_it_is_about(monkeypatch):
    users = guests(4)

    def spend(user_id):
        if user_id == users[2].pk:
            raise RefusedError("rate_limited", "Too many.", 429)

    monkeypatch.setattr(rooms, "NEW_ROOMS", type("Limit", (), {"spend": staticmethod(spend)}))
    a, b, refusal, d = in_line(users)
    assert a == b != d
    assert refusal.code == "rate_limited"
    assert [seat.user for seat in Seat.objects.filter(match=d)] == users[3:]


def test_a_failure_at_the_front_stores_nothing_and_the_rest_are_seated(monkeypatch):
    open_room, opened = rooms.open_room, []

    def fail_once(plan, opener):
        opened.append(open_room(plan, opener))
        if len(opened) == 2:
            raise RuntimeError
        return opened[-1]

    monkeypatch.setattr(rooms, "open_room", fail_once)
    users = guests(5)
    with pytest.raises(RuntimeError):
        in_line(users)
    assert Match.objects.count() == 2
    assert {seat.user for seat in Seat.objects.all()} == set(users[1:])


def test_finding_a_players_open_tables_reads_no_other_rooms():
    """A plan is kept, so the one made on an empty site must still do when it is full."""

    def rows_read(user):
        def so_far():
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables "
                    "WHERE relname IN ('games_match', 'games_seat')"
                )
                return cursor.fetchone()[0]

        with transaction.atomic():
            before = so_far()
            seeks._seeks_of(user.pk, "eights"), clashes._open_tables(user.pk)
            crowds._an_open_seat_of_each(f"[{user.pk}]")
            return so_far() - before

    ada = create_guest()
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE games_match CASCADE")  # This forgets the tables' statistics.
    for _ in range(8):
        rows_read(ada)
    for user in [*guests(40), ada]:
        seeks.seek(user, GAMES["eights"])
    assert 0 < rows_read(ada) < 15
