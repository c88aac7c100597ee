import hashlib
import json
import random
import secrets
import sys

import httpx
from websockets.sync.client import connect


def choose(state):
    """Your ideas go here. state["view"] is all that your seat can see."""
    plays = [move for move in state["legal"] if move not in ("draw", "fold")]
    return random.choice(plays or state["legal"])


site, game, rival = sys.argv[1:]
api = httpx.Client(base_url=f"{site}/api/v1/", timeout=30)
guest = api.post("guests", json={"name": "My program"}).raise_for_status().json()
api.headers["Authorization"] = token = f"Bearer {guest['token']}"
room = api.post("rooms", json={"game": game, "seats": 2, "bots": [rival]}).raise_for_status().json()
seed, answered = secrets.token_hex(16), None

address = f"ws{site.removeprefix('http')}/ws/rooms/{room['id']}"
with connect(address, additional_headers={"Authorization": token}) as socket:
    socket.send(json.dumps({"type": "sit", "seed_hash": hashlib.sha256(seed.encode()).hexdigest()}))
    for state in map(json.loads, socket):
        if state["type"] == "refused" and state["code"] != "stale":
            sys.exit(state["message"])
        if state["type"] != "state" or state["seat"] is None:
            continue
        if state["status"] == "finished":
            break
        # A state also comes when somebody arrives or leaves, so answer each position once.
        position = state["status"], state["seq"], state["view"].get("number")
        if position != answered:
            answered = position
            if state["status"] == "seeding":
                socket.send(json.dumps({"type": "seed", "seed": seed}))
            elif state["status"] == "between":
                socket.send(json.dumps({"type": "next"}))
            elif state["legal"]:
                move = choose(state)
                socket.send(json.dumps({"type": "move", "seq": state["seq"], "move": move}))
print(f"Place {state['places'][state['seat']]}. Watch it at {site}/t/{room['id']}/replay")
