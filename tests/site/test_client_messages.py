"""Reading a client's frames: what is accepted, and the words in which the rest is refused."""

import json

import msgspec
import pytest

from common.refusals import REFUSALS
from games.live import client_messages as client
from games.live.client_messages import MAX_MESSAGE_LENGTH, MESSAGE_TYPES, read_message

DRAW = client.Move(3, "draw")
MOVE = '"seq": 3, "move": "draw"'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'{{"type": "move", {MOVE}}}', DRAW),
        (f'\ufeff{{"type": "move", {MOVE}}}', DRAW),
        (f'{{{MOVE}, "type": " MoVe\\n"}}', DRAW),
        (f'{{"type": "move", {MOVE}, "unknown": [NaN], "\\ud800": 1}}', DRAW),
        (f'{{"type": "ping", "type": "move", {MOVE}}}', DRAW),
        ('{"type": "move", "seq": 3.0, "move": "draw"}', DRAW),
        ('{"type": "chat", "text": "\\ud83d", "key": null}', client.Chat("\ud83d")),
        ('{"type": "sit", "seed": "7", "seed_hash": false, "replace": null}', client.Sit(seed="7")),
        ('{"type": "Add_Bots", "bot": null}', client.AddBots()),
        ('{"type": "RULES", "rules": {"target": null}}', client.SetRules({"target": None})),
        ('{"type": "ping"}'.ljust(MAX_MESSAGE_LENGTH), client.Ping()),
    ],
    ids=range(11),
)
def test_a_frame_may_be_spelled_in_many_ways(text, message):
    assert read_message(text) == message


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (None, "malformed", "Messages are JSON in text frames."),
        ('{"type": "ping"}'.ljust(MAX_MESSAGE_LENGTH + 1), "too_large", "at most 8192 characters"),
        ("", "malformed", "A message is not JSON"),
        ('{"type": "ping", "x": ' + "[" * 8000, "malformed", "A message is not JSON"),
        ("[]", "malformed", "A message must be an object."),
        ("{}", "malformed", "`type` must be text."),
        ('{"type": "\\ud800"}', "malformed", "Unknown message type '\\ud800'."),
        ('{"type": "move", "move": "draw"}', "malformed", "`seq` must be a whole number, not None"),
        ('{"type": "move", "seq": 3}', "malformed", "`move` must be text."),
        ('{"type": "next", "hand": true}', "malformed", "`hand` must be a whole number, not True."),
        ('{"type": "sit", "replace": 1}', "malformed", "`replace` must be true or false."),
    ],
    ids=range(11),
)
def test_a_refusal_names_the_cause(text, code, words):
    with pytest.raises(REFUSALS) as refusal:
        read_message(text)
    assert refusal.value.code == code
    assert words in str(refusal.value)


def outcome(text):
    try:
        return read_message(text)
    except REFUSALS as refusal:
        return str(refusal)


@pytest.mark.parametrize("name", MESSAGE_TYPES)
def test_every_field_is_read_alike_by_msgspec_and_field_by_field(name):
    """A byte order mark keeps a frame from msgspec's decoder."""
    fields = msgspec.structs.fields(MESSAGE_TYPES[name])
    good = {"type": name} | {field.name: field.type() for field in fields if field.required}
    assert isinstance(outcome(json.dumps(good)), MESSAGE_TYPES[name])
    for field in fields:
        for value in (None, True, 0, 2**70, 1.5, "7", [1], {"a": 1}):
            text = json.dumps(good | {field.name: value})
            assert outcome(text) == outcome("\ufeff" + text)
