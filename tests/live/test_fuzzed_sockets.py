"""Damaged messages, from players and watchers, at tables in every state."""

import json
from collections import Counter
from contextlib import ExitStack

from engine.catalog import GAMES
from games.live.client_messages import MESSAGE_TYPES
from tests.support import fuzzing
from tests.support.frames import checked
from tests.support.programs import Program, open_socket, sha256
from tests.support.sites import embedded_site

RARELY = {"resign", "leave", "kick", "start", "add_bots"}
JUNK = [b"\xff\x00", "", "[" * 5000, "x" * 9000, "9" * 5000]


def good_messages(socket, chance):
    state = socket.state
    fields = {
        "sit": {"seed_hash": sha256(socket.seed), "seed": socket.seed, "replace": False},
        "seed": {"seed": socket.seed},
        "move": {"seq": state["seq"], "move": chance.choice(state["legal"] or ["draw"])},
        "chat": {"text": "Good game"},
        "rules": {"rules": state["rules"]},
        "add_bots": {"bot": "easy"},
        "kick": {"seat": 1},
    }
    kinds = [kind for kind in MESSAGE_TYPES if kind not in RARELY or chance.random() < 0.2]
    kinds += ["move"] * 6 if state["legal"] else []
    return [{"type": kind} | fields.get(kind, {}) for kind in kinds]


def frame(socket, chance):
    message, roll = chance.choice(good_messages(socket, chance)), chance.random()
    text = json.dumps(fuzzing.damaged(message, chance) if roll < 0.7 else message)
    garbled = fuzzing.misspelled(text, chance) if roll > 0.9 else text
    return garbled.encode(errors="replace").decode()


def settle(socket):
    """Reads on to the answer to a message that only this sends, so the last has been dealt with."""
    socket.send("settle")
    while "'settle'" not in socket.receive().get("message", ""):
        pass


def test_no_message_breaks_a_socket_or_a_match(tmp_path):
    with embedded_site(tmp_path, FAIRHAND_RATE_LIMITS="off") as server:
        codes, programs = Counter(), [Program(server) for _ in range(3)]
        for number, chance in enumerate(fuzzing.rounds(3)):
            room = programs[0].open_room(game=list(GAMES)[number % len(GAMES)])
            with ExitStack() as stack:
                sockets = [stack.enter_context(program.socket(room)) for program in programs]
                sockets.append(stack.enter_context(open_socket(server, room)))
                for step in range(120):
                    if step == 40 * (number % 2):  # Every other table is dealt untouched.
                        for socket in sockets[:3]:
                            socket.send("sit", seed=socket.seed, replace=True)
                            settle(socket)
                    (socket,) = chance.choices(sockets, weights=[5, 5, 1, 1])
                    socket.raw.send(JUNK[step // 24] if step % 24 == 0 else frame(socket, chance))
                    settle(socket)
                for socket in sockets:
                    socket.send("resign")
                    settle(socket)
                    codes.update(checked(each).get("code") for each in socket.frames)
                for state in (each for each in sockets[3].frames if each["type"] == "state"):
                    assert state["view"]["hand"] == []
                    assert state["master"] is None or state["status"] == "finished"
            if sockets[3].state["view"].get("number"):
                assert programs[0].verdict(room)["verdict"] == "valid"
                codes["verified"] += 1
    assert codes.keys() >= {"malformed", "illegal", "not_seated", "too_large", "verified"}
