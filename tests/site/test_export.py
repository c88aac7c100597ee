import json
import zlib

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import users
from chat.models import Message
from games.models import Match
from games.records import build_record
from pages import downloads, export
from tests.site.test_moderation import client_of, won_by
from tests.support.tables import Scene


@async_to_sync
async def read(response):
    return b"".join([chunk async for chunk in response])


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_large_export_comes_in_pieces_and_is_whole(encoding, monkeypatch):
    ada, bo = users.create_guest("Zoë"), users.create_guest()
    played = [won_by(ada, bo).match for _ in range(5)]
    Match.objects.update(finished_at=played[0].finished_at)  # A page may end within a tie.
    Scene(users=[ada, bo]).deal()
    Message.objects.bulk_create(Message(author=ada, room="dm:1:2", text=f"♠{n}") for n in range(5))
    whole = client_of(ada).get("/account/export").json()
    assert whole["matches"] == {match.pk: build_record(match) for match in played}
    assert [message["text"] for message in whole["messages"]] == [f"♠{n}" for n in range(5)]

    monkeypatch.setattr(downloads, "SENT_WHOLE", 10)
    monkeypatch.setattr(export, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(export, "EVENTS_AT_ONCE", 1)
    body = read(client_of(ada).get("/account/export", headers={"Accept-Encoding": encoding}))
    # zlib reads one gzip file and no further, as browsers do.
    assert json.loads(zlib.decompress(body, 31) if encoding == "gzip" else body) == whole


def test_more_matches_take_no_more_queries_within_a_batch(django_assert_num_queries):
    ada, bo = users.create_guest(), users.create_guest()
    won_by(ada, bo)
    with CaptureQueriesContext(connection) as for_one:
        "".join(export.pieces(ada))
    for _ in range(7):
        won_by(ada, bo)
    with django_assert_num_queries(len(for_one)):
        assert len(json.loads("".join(export.pieces(ada)))["matches"]) == 8
