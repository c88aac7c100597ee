"""A compiled statement gives what the ORM gives. It leans on the ORM's internals for that."""

from datetime import timedelta

from django.db import connection
from django.forms import model_to_dict
from django.utils import timezone

from accounts.models import User
from accounts.users import create_guest
from common import statements
from common.statements import Statement
from games.models import Match, Seat
from tests.support.tables import Scene


def test_rows_and_their_related_rows_are_the_orms():
    def build(match_id, since):
        seats = Seat.objects.filter(match=match_id, match__opened_at__gt=since)
        return seats.exclude(bot__contains="100%").select_related("user", "match")

    def fields(seats):
        return [[model_to_dict(row) for row in (s, s.user, s.match)] for s in seats]

    scene, statement = Scene(rules={"target": 1}).deal().play(), Statement(build)
    before = timezone.now() - timedelta(days=1)
    assert len(statement(scene.id, before)) == 2
    assert fields(statement(scene.id, before)) == fields(build(scene.id, before))
    assert repr(statement(scene.id, before)[0].match.opened_at) == repr(scene.match.opened_at)
    assert statement.first("'; --", before) is None


def test_postgres_keeps_the_plan_with_its_constants():
    statement = Statement(
        lambda name: User.objects.filter(name=name, face="kept").values_list("pk")
    )
    assert statement("Ada") == statement("Bo") == []
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        assert sum("'kept'" in text for (text,) in cursor.fetchall()) == 1


def test_inserts_and_updates_are_the_orms():
    match, user = Scene().match, create_guest()
    seats = [Seat(match=match, number=number, user=user) for number in (5, 6)]
    statements.insert(*seats)
    assert [(s.pk, s.departure) for s in match.seats.filter(user=user)] == [
        (seat.pk, "") for seat in seats
    ]
    assert not statements.insert_unless_taken(Seat(match=match, number=5, user=user))
    assert statements.update(Match, {"id": match.pk, "ending": "other"}, scores=[3]) == 0
    assert statements.update(Match, {"id": match.pk}, scores=[1, 2], fault=None) == 1
    assert Match.objects.get(pk=match.pk, fault__isnull=True).scores == [1, 2]


def test_a_statement_takes_values_of_any_size_and_percent_signs():
    sql = "SELECT '%%', n, %s::bigint FROM generate_series(1, %s::int) AS n"
    for value in 1, None, 2**40:
        assert statements.run(sql, [value, 1]) == [("%", 1, value)]
    assert len(statements.run(sql, [0, 1000])) == 1000
    assert statements.run(sql, [0, 0]) == []
