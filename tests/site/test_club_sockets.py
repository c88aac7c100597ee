"""Who may open the socket of a club's table."""

import json

from asgiref.testing import ApplicationCommunicator

from accounts.credentials import Credential
from accounts.users import create_guest
from games.live import consumer
from games.live.consumer import RoomConsumer
from tests.site.test_clubs import club, played_in  # noqa: F401
from tests.site.test_hub import in_a_hub
from tests.support.loops import in_the_tests_transaction  # noqa: F401


async def first_message(match_id, user):
    scope = {"query_string": b"", "url_route": {"kwargs": {"match_id": match_id}}}
    if user:
        scope |= {"user": user, "credential": Credential(user.pk)}
    socket = ApplicationCommunicator(RoomConsumer.as_asgi(), scope)
    await socket.send_input({"type": "websocket.connect"})
    _, message = await socket.receive_output(60), await socket.receive_output(60)
    await socket.send_input({"type": "websocket.disconnect"})
    await socket.wait(60)
    return json.loads(message["text"])


def test_an_outsiders_socket_cannot_tell_a_clubs_table_from_none(club, ada, bo, monkeypatch):  # noqa: F811
    _, table = played_in(club, ada, [ada, bo])
    outsiders = None, create_guest()
    monkeypatch.setattr("accounts.presence._arrivals", set())

    async def test(hub):
        monkeypatch.setattr(consumer, "hub", hub)
        for outsider in outsiders:
            refusal = await first_message(table.id, outsider)
            assert refusal == await first_message("nosuchmatch", outsider)
            assert (refusal["code"], hub.rooms_in_memory) == ("not_found", 0)
        assert (await first_message(table.id, bo))["type"] == "state"

    in_a_hub(test)
