from dataclasses import replace
from datetime import timedelta

import pytest

from accounts import friends
from accounts.users import create_guest, rename
from chat import reading, writing
from chat.access import direct_room
from chat.models import Message
from common import bus
from common.refusals import REFUSALS, RefusedError
from engine.catalog import GAMES
from games import seeks
from tests.support.tables import Scene

EVERYTHING = 2**62


@pytest.fixture
def pair():
    ada, bo = create_guest("Ada"), create_guest("Bo")
    friends.befriend(ada, bo)
    assert (friends.relation(bo, ada), list(friends.friends_of(ada))) == ("asking", [])
    friends.befriend(bo, ada)
    return ada, bo, direct_room(ada, bo)


def texts(user, room, before=EVERYTHING):
    return [message["text"] for message in reading.history(user, room, before)["messages"]]


@pytest.mark.parametrize("text", ["مرحبا", "👨‍👩‍👧 🂡", "<b>x</b>", "नमस्ते", "x" * 500])
def test_any_script_and_emoji_come_back_as_sent(pair, text):
    ada, bo, room = pair
    writing.send(ada, room, f"\ufeff {text}\r\n\u202e\0")
    assert texts(bo, room) == [text]


def test_length_and_rate_are_limited(pair):
    ada, _, room = pair
    for text, code in [(" ", "malformed"), ("x" * 501, "too_long")]:
        with pytest.raises(RefusedError) as refusal:
            writing.send(ada, room, text)
        assert refusal.value.code == code
    with pytest.raises(RefusedError, match="Too many messages"):
        [writing.send(ada, room, "again") for _ in range(62)]


def test_history_is_paged(pair, settings):
    settings.RATE_LIMITS = False
    ada, bo, room = pair
    sent = [writing.send(ada, room, str(number)) for number in range(45)]
    assert texts(bo, room) == [str(number) for number in range(5, 45)]
    assert reading.history(bo, room, EVERYTHING)["more"]
    assert texts(bo, room, before=sent[5].pk) == list("01234")


def test_edits_are_marked_deletions_are_blank_and_reactions_toggle(pair):
    ada, bo, room = pair
    edited, deleted = writing.send(ada, room, "first"), writing.send(ada, room, "regret")
    writing.edit(ada, edited, "second")
    writing.delete(ada, deleted)
    for user, emoji in [(ada, "👍"), (bo, "👍"), (bo, "🎉"), (bo, "🎉")]:
        writing.react(user, edited, emoji)
    seen = reading.history(bo, room, EVERYTHING)
    one, two = seen["messages"]
    assert (one["text"], one["edited"], one["reactions"]) == ("second", True, {"👍": 2})
    assert two["removed"] == "deleted"
    assert "first" not in str(seen)
    assert "regret" not in str(seen)


def test_unread_counts_follow_reading_and_muting(pair):
    ada, bo, room = pair
    first, _ = (writing.send(ada, room, text) for text in "ab")
    assert (reading.unread_from_friends(bo), reading.unread_from_friends(ada)) == (
        {ada: 2},
        {bo: 0},
    )
    writing.update_membership(bo, room, {"read_up_to": first.pk})
    assert reading.unread_from_friends(bo) == {ada: 1}
    writing.update_membership(bo, room, {"muted": True})
    assert reading.unread_from_friends(bo) == {ada: 0}
    writing.update_membership(bo, room, {"muted": False, "read_up_to": first.pk - 1})
    assert reading.unread_from_friends(bo) == {ada: 1}


def test_strangers_have_quick_phrases_until_both_turn_free_text_on():
    scene = Scene(public=True).deal()
    room = f"table:{scene.id}"
    writing.send(scene.users[0], room, "good luck")
    for user in scene.users:
        with pytest.raises(RefusedError, match="free text"):
            writing.send(scene.users[0], room, "hello there")
        writing.update_membership(user, room, {"free_text": True})
    writing.send(scene.users[0], room, "hello there")
    assert texts(scene.users[1], room) == ["good luck", "hello there"]


def test_blocking_stops_messages_requests_invitations_and_matchmaking(pair, client):
    ada, bo, room = pair
    table = Scene(users=[ada, bo]).deal()
    friends.block(bo, ada)
    with pytest.raises(RefusedError):
        writing.send(ada, room, "hi")
    with pytest.raises(RefusedError):
        friends.befriend(ada, bo)
    client.force_login(ada)
    invitation = client.post(
        f"/api/v1/matches/{table.id}/invite", {"name": "Bo"}, "application/json"
    )
    assert invitation.status_code == 403
    writing.send(ada, f"table:{table.id}", "psst")
    assert texts(bo, f"table:{table.id}") == []
    assert seeks.seek(ada, GAMES["eights"]) != seeks.seek(bo, GAMES["eights"])


def test_an_invite_code_has_eight_characters_and_finds_the_room(client):
    match = Scene().match
    assert len(match.invite) == 8
    assert client.get("/join", {"code": match.invite.lower()}).url == f"/t/{match.pk}"


def test_somebody_with_a_full_list_can_still_block_a_friend(pair, monkeypatch):
    ada, bo, _ = pair
    monkeypatch.setattr(friends, "MOST_TIES", 1)
    with pytest.raises(RefusedError, match="limited to 1"):
        friends.befriend(ada, create_guest())
    friends.block(ada, bo)
    assert friends.relation(ada, bo) == "blocked"


def test_every_action_is_safe_to_send_twice(pair, client):
    ada, bo, room = pair
    client.force_login(ada)

    def twice(route, **body):
        answers = [client.post(f"/api/v1/{route}", body, "application/json") for _ in range(2)]
        assert [answer.status_code for answer in answers] == [200, 200]
        assert answers[0].json() == answers[1].json()
        return answers[0].json()

    def seen():
        (message,) = reading.history(bo, room, EVERYTHING)["messages"]
        return message

    message = twice(f"chat/{room}/messages", text="once", key="k-1")["id"]
    assert (seen()["text"], seen()["user_id"]) == ("once", ada.pk)
    twice(f"messages/{message}/react", emoji="👍", on=True)
    assert seen()["reactions"] == {"👍": 1}
    twice(f"messages/{message}/react", emoji="👍", on=False)
    assert seen()["reactions"] == {}
    twice(f"messages/{message}/edit", text="edited")
    assert Message.objects.get().earlier == ["once"]
    twice(f"messages/{message}/delete")
    assert seen()["removed"] == "deleted"
    steps = [("unfriend", None), ("befriend", "asked"), ("block", "blocked"), ("unblock", None)]
    for verb, relation in steps:
        assert twice("ties", do=verb, name="Bo") == {"relation": relation}
    assert friends.relation(bo, ada) == ""


def test_a_key_is_its_senders_own_and_a_line_without_one_may_be_said_again(pair):
    ada, bo, room = pair
    for user, key in [(ada, "k"), (bo, "k"), (ada, None), (ada, None)]:
        writing.send(user, room, "same", key=key)
    assert texts(bo, room) == ["same"] * 4


@pytest.mark.parametrize("key", ["", "k" * 65, "a b", "\0", "\ud800"])
def test_a_bad_key_is_refused(key):
    with pytest.raises(REFUSALS):
        writing.read_key({"key": key})


def test_an_invitation_is_sent_again_only_after_a_minute(pair):
    ada, bo, _ = pair
    first, second = (writing.invite(ada, bo, "Come", "/t/a") for _ in range(2))
    assert first == second != writing.invite(ada, bo, "Come", "/t/b")
    Message.objects.update(sent_at=first.sent_at - timedelta(seconds=61), key=None)
    assert writing.invite(ada, bo, "Come", "/t/a") != first


def test_asking_again_does_not_use_up_friend_requests():
    ada, bo = create_guest(), create_guest()
    for _ in range(2 * friends.FRIEND_REQUESTS.count + 1):
        friends.befriend(ada, bo)
    assert list(friends.requests_to(bo)) == [ada]


def test_a_conversation_keeps_its_address_through_a_rename(pair, client):
    ada, bo, room = pair
    client.force_login(ada)
    assert f'href="/friends/u/{bo.pk}"' in client.get("/friends").text
    rename(bo, "Robert")
    for path in (f"/friends/u/{bo.pk}", "/friends/Robert"):
        assert f'data-room="{room}"' in client.get(path).text
    assert client.get(f"/friends/u/{10**30}").status_code == 404


def test_a_watcher_cannot_make_the_others_read_the_room_again(monkeypatch):
    scene, published = Scene(public=True).deal(), []
    monkeypatch.setattr(bus, "publish", lambda topic, news: published.append(news["type"]))
    writing.update_membership(create_guest(), f"watch:{scene.id}", {"free_text": True})
    assert published == []
    for _ in range(2):
        writing.update_membership(scene.users[0], f"table:{scene.id}", {"free_text": True})
    assert published == ["chat_room"]


def test_a_room_takes_only_so_many_lines_a_minute(monkeypatch):
    monkeypatch.setattr(writing, "IN_ONE_ROOM", replace(writing.IN_ONE_ROOM, count=1))
    crowded, quiet = Scene().id, Scene().id
    with pytest.raises(RefusedError, match="Too many messages in this room"):
        [writing.send(create_guest(), f"watch:{crowded}", "hi") for _ in range(3)]
    writing.send(create_guest(), f"watch:{quiet}", "hi")
