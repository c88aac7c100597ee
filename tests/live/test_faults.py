"""Crashes, a full disk and clients that misbehave, on sites of the load test's own."""

import asyncio
import json
import resource
import select
import socket
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from ops.loadtest import faults
from ops.loadtest.events import CrowdWithEvents
from ops.loadtest.measure import measure
from ops.loadtest.players import Crowd
from ops.loadtest.site import throwaway_site
from ops.management.commands.loadtest import in_words
from tests.support.programs import Program
from tests.support.sites import MANAGE, eventually, site_env

pytestmark = pytest.mark.xdist_group("faults")


@pytest.fixture(scope="module")
def embedded():
    with throwaway_site(embedded=True, FAIRHAND_RATE_LIMITS="on", FAIRHAND_BOT_DELAY="0") as site:
        yield site


@pytest.fixture
def server(embedded):
    (port,) = embedded.ports
    return SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}")


@contextmanager
def run_against_a_bot(server, bot="easy", **terms):
    program = Program(server)
    room = program.open_room(rules={"target": None}, bots=[bot], **terms)
    with program.socket(room) as player:
        player.sit_trusting()
        player.until(lambda state: state["legal"])
        yield program, room, player


def ask_to_watch(plain_socket, server, room):
    """Gives the status of the handshake, and reads nothing after it."""
    plain_socket.connect(("127.0.0.1", server.port))
    plain_socket.sendall(
        f"GET /ws/rooms/{room} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    return int(plain_socket.recv(len("HTTP/1.1 101")).split()[1])


def play_a_hand(player):
    number = player.state["view"]["number"]
    player.play(until=lambda state: state["view"]["number"] > number)


def test_killing_each_part_and_restarting_in_turn_harms_no_match():
    with throwaway_site(processes=2) as site:
        crowd = CrowdWithEvents(site.ports, tables=2, pace=0.05, target=1)
        report = asyncio.run(
            faults.survive(site, crowd, faults.FAULTS, 1, seed=8, longest_down=0.3)
        )
        assert report["harm"] == []
        assert report["reconnections"] > 0

        match = crowd.matches[0]
        match.moves[len(match.moves) + 1] = [0, "draw"]
        harm = asyncio.run(faults.find_harm(site, crowd))
        assert harm == [f"Match {match.id} lost a move that was shown."]
        crowd.events[0].sat["another table"] += 2
        assert len(asyncio.run(crowd.find_other_harm())) == 2


def test_killing_the_embedded_server_again_and_again_harms_no_match(embedded):
    crowd = Crowd(embedded.ports, tables=3, target=30)
    report = asyncio.run(faults.survive(embedded, crowd, ["web"], 2, seed=8, longest_down=0))
    assert report["harm"] == []
    assert report["reconnections"] > 0


def test_the_load_test_reports_its_figures(embedded):
    crowd = Crowd(embedded.ports, tables=2, pace=0.01, target=1000)
    report = asyncio.run(measure(embedded, crowd, seconds=1.5))
    assert report["sockets"] == 4
    assert 0 < report["moves"] <= crowd.moves
    assert 0 < report["latency_ms"]["p50"] <= report["latency_ms"]["p99"]
    assert report["parts"][0]["megabytes"] > 10
    assert next(in_words(report)).startswith(f"{report['moves']:,} moves in")


def test_the_load_test_names_an_option_that_it_cannot_use(tmp_path):
    command = [*MANAGE, "loadtest", "--faults", "Web, flood"]
    done = subprocess.run(command, env=site_env(tmp_path), capture_output=True, text=True)
    assert done.returncode == 2
    assert "--faults: must be `all`, or some of web," in done.stderr


def test_a_watcher_who_stops_reading_is_dropped_and_the_table_plays_on(server):
    with run_against_a_bot(server) as (_, room, player), socket.socket() as watcher:
        watcher.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        assert ask_to_watch(watcher, server, room) == 101
        hang_up = select.poll()
        hang_up.register(watcher, select.POLLHUP)
        while not hang_up.poll(0):
            assert player.state["seq"] < 1500, "The server is buffering without a limit."
            play_a_hand(player)
        play_a_hand(player)


def test_a_flood_is_read_slowly_while_another_table_plays(server):
    frames, read_at_once, read_a_second = 3000, 2500, 300
    with run_against_a_bot(server) as (_, _, player), run_against_a_bot(server) as (_, _, flooder):

        def flood():
            began = time.monotonic()
            for _ in range(frames):
                flooder.raw.send("x")
            codes = {flooder.refusal()["code"] for _ in range(frames)}
            return codes, time.monotonic() - began

        with ThreadPoolExecutor() as threads:
            flooding = threads.submit(flood)
            play_a_hand(player)
            codes, seconds = flooding.result()
        assert codes == {"malformed", "rate_limited"}
        assert seconds > (frames - read_at_once) / read_a_second


def test_sockets_are_turned_away_while_too_many_wait_to_come_in(embedded, server):
    with run_against_a_bot(server) as (_, room, player), ExitStack() as stack:

        def arrive():
            return ask_to_watch(stack.enter_context(socket.socket()), server, room)

        # A move that cannot be stored yet keeps everybody who comes after it waiting.
        with closing(sqlite3.connect(embedded.folder / "fairhand.sqlite3", timeout=30)) as database:
            database.execute("BEGIN IMMEDIATE")
            seq = player.state["seq"]
            player.send("move", seq=seq, move=player.state["legal"][0])
            assert {arrive() for _ in range(200)} == {101}
            eventually(lambda: arrive() == 503, seconds=15)
        player.until(lambda state: state["seq"] > seq)
        eventually(lambda: arrive() == 101)


def test_a_full_disk_stops_a_table_cleanly_and_its_clock_begins_again(embedded, server):
    process, *_ = embedded.named("web")[0].processes()
    usual = process.rlimit(resource.RLIMIT_FSIZE)
    with run_against_a_bot(server, clock=True) as (program, room, player):
        seen = player.state
        move = {"seq": seen["seq"], "move": seen["legal"][0]}
        process.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))  # It can write to no file.
        try:
            player.send("move", **move)
            assert player.refusal()["code"] == "unavailable"
            time.sleep(0.5)  # For the clock to run down, if it is going to.
            refused_at = time.monotonic()
            player.send("move", **move)
            assert player.refusal()["code"] == "unavailable"
            assert player.state == seen
            assert program.get(f"matches/{room}")["status"] == "playing"
        finally:
            process.rlimit(resource.RLIMIT_FSIZE, usual)
        player.send("return")
        state = player.receive()
        assert (state["seq"], state["view"]) == (seen["seq"], seen["view"])
        assert state["clock"] >= 60 - (time.monotonic() - refused_at) - 0.1
        play_a_hand(player)


def test_tables_move_on_while_an_expert_thinks_and_a_killed_search_is_made_again(embedded, server):
    def searchers():
        children = embedded.named("web")[0].processes()[1:]
        return [child for child in children if "--multiprocessing-fork" in child.cmdline()]

    with run_against_a_bot(server, "expert") as (program, room, player):
        player.play(until=lambda state: (searchers() or state["seq"] > 200) and state["legal"])
        held = searchers()
        assert held
        for process in held:
            process.suspend()
        try:
            with run_against_a_bot(server) as (_, _, other):
                # Each of the other table's hands is time enough for a move that needs no search.
                while answer_once(player):
                    assert player.state["seq"] < 400
                    play_a_hand(other)
                    with program.socket(room) as second_tab:
                        player.state = second_tab.state
            seq = player.state["seq"]
        finally:
            for process in held:
                process.kill()
        player.until(lambda state: state["seq"] > seq)
        player.send("resign")
        assert player.until_status("finished")["ending"] == "stopped"
    assert program.verdict(room)["verdict"] == "valid"


def answer_once(player):
    """Says whether the table was waiting for this player."""
    state = player.state
    if state["legal"]:
        player.move()
    elif state["status"] == "between":
        player.send("next")
        player.until(lambda later: later["view"]["number"] > state["view"]["number"])
    return bool(state["awaited"])


def test_a_refusal_can_quote_half_of_a_surrogate_pair(server):
    with run_against_a_bot(server) as (_, _, player):
        player.raw.send(json.dumps({"type": "move", "seq": 0, "move": "\ud800"}))
        assert player.refusal()["code"] == "malformed"


def test_a_server_that_is_stopped_tells_its_sockets_to_come_back(embedded, server):
    """This one comes last, since it leaves the shared site stopped."""
    with run_against_a_bot(server) as (_, _, player):
        embedded.named("web")[0].stop()
        with pytest.raises(ConnectionClosed) as closed:
            player.until(lambda state: False)
    assert closed.value.rcvd.code == 4503
