"""Has a release make its sample: `python -m tests.promises.keep CHECKOUT COMMIT`.

CHECKOUT holds the release's files. A sample is made once, and never edited or made again.
"""

import gzip
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from ops import services
from tests.promises import probes
from tests.promises.releases import HERE, PASSWORD, Returning, Visitor, clock_set_to
from tests.support.people import chromium
from tests.support.programs import Program, play_together
from tests.support.runs import play_on_device
from tests.support.sites import Server, site_env

# Long enough ago for a run token to have expired, which shows that the tests do set the clock.
AGE = 60 * 24 * 3600


def join(server, name):
    """A member who plays through a token."""
    browser = Visitor(server)
    browser.submit("/account/guest", name=name)
    code = browser.secret_from(form="claim", name=name, password=PASSWORD)
    token = browser.secret_from(form="new-token", label="laptop")
    return {"code": code, "token": token, "session": browser.cookies["sessionid"]}


def play(people, until=lambda state: False, then=lambda sockets: None, **terms):
    room = people[0].open_room(len(people) + len(terms.get("bots", [])), **terms)
    with ExitStack() as stack:
        sockets = [stack.enter_context(person.socket(room)) for person in people]
        for socket in sockets:
            socket.sit()
        play_together(*sockets, until=until)
        then(sockets)
    return room


def ends_with(kind):
    def end(sockets):
        sockets[-1].send(kind)
        sockets[0].until_status("finished")

    return end


def play_matches(ada, bo, cy, di):
    def is_between(state):
        return state["status"] == "between"

    matches = {
        "rated": play([ada, bo], rules={"target": 1}),
        "tied": play([ada, bo, cy, di], rules={"target": 1}),
        "tied again": play([di, cy, ada], game="last-card", rules={"target": 1}),
        "casual": play([ada, cy], rules={"target": 1}, casual=True),
        "poker": play([ada, bo], is_between, ends_with("resign"), game="holdem"),
        "run": play([ada], is_between, ends_with("stop"), bots=["easy"], rules={"target": None}),
    }
    run = bo.post("runs", game="eights", bots=["easy"], seed="used")
    actions, score = play_on_device(run["record"])
    matches["device"] = bo.post("runs/submit", token=run["token"], actions=actions, score=score)[
        "id"
    ]
    assert {ada.verdict(room)["verdict"] for room in matches.values()} == {"valid"}
    return matches


def talk(ada, bo, cy, room):
    ada.post("ties", name="Bo", do="befriend")
    bo.post("ties", name="Ada", do="befriend")
    ada.post("ties", name="Di", do="block")
    cy.post("ties", name="Ada", do="befriend")
    greeting = ada.post("chat/@Bo/messages", text="Another? <b>Tonight</b> ♠")["id"]
    bo.post(f"messages/{greeting}/react", emoji="👍")
    ada.post(f"messages/{greeting}/edit", text="Another? <b>Tomorrow</b> ♠")
    rude = bo.post(f"chat/table:{room}/messages", text="You only won by luck.")["id"]
    return ada.post("reports", message=rude, text="A sore loser.")["id"]


def routes_to_ask(matches):
    yield from ["me", "chat/@Bo", f"chat/table:{matches['rated']}", "leaderboard?game=eights"]
    yield from ["leaderboard?game=holdem", "leaderboard?game=eights&ruleset=standard"]
    for room in matches.values():
        yield from (f"matches/{room}{route}" for route in ["", "/record", "/hands", "/hands/1"])


def receipt_of(server, room):
    with chromium() as browser:
        page = browser.new_page()
        page.goto(f"{server.url}/t/{room}#check")
        page.locator("#receipt-text", has_text='"number": 1,').wait_for(state="attached")
        return page.text_content("#receipt-text")


def use_the_site(server, sample):
    members = {name: join(server, name) for name in ["Ada", "Bo"]}
    ada, bo = (Returning(server, member["token"]) for member in members.values())
    cy, di = Program(server, "Cy"), Program(server, "Di")
    guest = Visitor(server)
    guest.submit("/account/guest", name="Zoë")
    matches = play_matches(ada, bo, cy, di)
    paused = play([ada, bo], lambda state: state["seq"] >= 2, rules={"target": 1})
    with ada.socket(paused) as socket:
        in_play = {key: socket.state[key] for key in ["seq", "seat", "legal", "view", "commitment"]}
    (sample / "receipt.txt").write_text(receipt_of(server, matches["rated"]))
    programs = sample / "programs"
    (programs / "match.json").write_text(json.dumps(ada.get(f"matches/{matches['run']}/record")))
    (programs / "match.phhs").write_text(ada.request("GET", f"matches/{matches['poker']}/phh").text)
    return {
        "members": members,
        "guest_session": guest.cookies["sessionid"],
        "matches": matches,
        "paused": {"id": paused, "state": in_play},
        "report": talk(ada, bo, cy, matches["rated"]),
        "unused_run": ada.post("runs", game="eights", bots=["easy"], seed="unused"),
        "answers": {route: ada.get(route) for route in routes_to_ask(matches)},
    }


def copy_the_manual(root, programs):
    programs.mkdir(parents=True)
    pages = {"writing-a-bot": ["my_bot.py", "bot.py"], "lab": ["bots.py", "notebook.py"]}
    for page, names in pages.items():
        text = (root / f"docs/{page}.md").read_text()
        for name, code in zip(names, re.findall(r"```python\n(.*?)```", text, re.S), strict=True):
            (programs / name).write_text(code)
    shutil.copy(root / "docs/adding-a-game.md", programs / "adding-a-game.txt")
    shutil.copy(root / "config/openapi.yaml", programs)


def dump_from_postgres(root, env, scratch):
    with ExitStack() as stack:
        stack.callback(services.remove_cluster, scratch)
        url = stack.enter_context(services.postgres(scratch))
        probes.manage(root, env | {"DATABASE_URL": url}, "move_to_postgres")
        dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", url])
    return re.sub(rb"(?m)^(\\|--).*\n", b"", dump)  # Only psql reads a line with a backslash.


def keep(root, sample, data):
    def store(name, content):
        (sample / f"{name}.gz").write_bytes(gzip.compress(content))

    copy_the_manual(root, sample / "programs")
    env = site_env(data, **clock_set_to(time.time() - AGE))
    with Server([sys.executable, root / "manage.py", "serve"], env, cwd=root) as server:
        facts = use_the_site(server, sample)
    password = {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
    probes.manage(root, env | password, "createsuperuser", "--noinput", "--name", "Keeper")
    probes.manage(root, env, "backup", sample / "backup.jsonl.gz")
    with closing(sqlite3.connect(data / "fairhand.sqlite3")) as database:
        database.execute("VACUUM")
    store("fairhand.sqlite3", (data / "fairhand.sqlite3").read_bytes())
    shutil.copy(data / "secret-key", sample)
    store("postgres.sql", dump_from_postgres(root, env, data))
    facts["made_at"] = time.time() - AGE
    (data / "fairhand.sqlite3").write_bytes(
        gzip.decompress((sample / "fairhand.sqlite3.gz").read_bytes())
    )
    facts["ratings"] = probes.ratings(env, root)["stored"]
    facts["surface"] = probes.surface(data, root)
    facts["printed"] = {
        command: probes.printed_by(command, sample / "programs", data, root)
        for command in probes.COMMANDS
    }
    store("facts.json", json.dumps(facts).encode())


if __name__ == "__main__":
    os.umask(0o022)
    with tempfile.TemporaryDirectory() as folder:
        keep(Path(sys.argv[1]).resolve(), HERE / sys.argv[2], Path(folder))
