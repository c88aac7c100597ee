"""The live path in this process, with viewers in place of sockets."""

import asyncio
import errno
import gc
import json
import os
import time
import weakref
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from itertools import chain
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connections

from accounts.users import create_guest, rename
from common import bus
from common.database import DatabaseThreads
from common.refusals import REFUSALS
from engine import pace as engine_pace
from engine.catalog import GAMES
from engine.fairdeal import digest
from engine.game import SEARCH
from engine.thinking import answer
from games import heartbeats, listeners, news, store
from games.live import writer
from games.live.hub import Hub
from games.models import WebProcess
from table import deadlines, pace, playing, seating
from table.changes import with_changes
from table.draft import Wait, drafted
from table.messages import viewer_state
from table.terms import PRIVATE, Reveal
from tests.support.loops import in_the_tests_transaction  # noqa: F401
from tests.support.tables import Scene, result


class Viewer:
    def __init__(self, player=None, wants_changes=False):
        self.player = player
        self.wants_changes, self.last_frame = wants_changes, None
        self.states = asyncio.Queue()

    async def send_text(self, text):
        self.states.put_nowait(json.loads(text))

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition(state := await self.states.get()):
                pass
        return state


def in_a_hub(test):
    own_connection = connections["default"]

    async def main():
        connections["default"] = own_connection
        hub = Hub()
        writing = asyncio.create_task(hub.writer.run())
        await test(hub)
        writing.cancel()

    asyncio.run(main())


def draw(scene, seat=0):
    return partial(playing.move, player=scene.players[seat], seq=scene.table.seq, text="draw")


def test_a_room_leaves_memory_with_its_last_viewer():
    scene = Scene().deal()

    async def test(hub):
        async with hub.visit(scene.id, Viewer(scene.players[0])) as room:
            async with hub.visit(scene.id, Viewer()):
                await room.change(draw(scene))
                assert (hub.rooms_in_memory, hub.open_sockets, hub.writer.moves) == (1, 2, 1)
            assert hub.rooms_in_memory == 1
        assert (hub.rooms_in_memory, hub.open_sockets) == (0, 0)
        remains = weakref.ref(room)
        del room
        gc.collect()
        assert remains() is None

    in_a_hub(test)


def test_a_move_is_shown_only_once_it_is_stored(monkeypatch):
    scene, watcher = Scene().deal(), Viewer()

    def fail(drafts, process):
        raise OperationalError

    async def test(hub):
        async with hub.visit(scene.id, watcher) as room:
            monkeypatch.setattr(store, "commit", fail)
            with pytest.raises(OperationalError):
                await room.change(draw(scene))
            assert (room.table.seq, watcher.states.qsize(), hub.writer.failures) == (0, 1, 1)

    in_a_hub(test)


def test_a_change_that_was_given_up_is_not_taken_for_the_next_one():
    scene = Scene().deal()

    async def test(hub):
        async with hub.visit(scene.id, Viewer()) as room:
            # A socket is closed while the database stalls, and its move stays in the queue.
            hub.writer.commit(drafted(room.table, draw(scene), scene.now)).cancel()
            await room.change(partial(pace.ask, player=scene.players[1], percent=50))
            for table in (room.table, scene.table):
                assert (table.seq, table.chairs[1].pace) == (1, 50)

    in_a_hub(test)


def test_another_processs_move_needs_no_query_unless_news_was_lost(django_assert_num_queries):
    scene, watcher = Scene().deal(), Viewer()

    def move_elsewhere():
        draft = drafted(scene.table, draw(scene, scene.table.awaited()[0]), scene.now)
        store.commit([draft])
        return news.of([draft])

    async def test(hub):
        async with hub.visit(scene.id, watcher) as room:
            heard = move_elsewhere()
            with django_assert_num_queries(0):
                hub.hear(heard)
                hub.hear(heard)
                await watcher.until(lambda state: state["seq"] == 1)
            move_elsewhere()
            hub.hear(move_elsewhere())
            state = await watcher.until(lambda state: state["seq"] > 1)
            assert (state["seq"], state["view"]) == (3, scene.table.play.match.view(-1))
            assert room.table.position == scene.table.position

    in_a_hub(test)


@pytest.mark.parametrize("game", GAMES)
def test_changes_add_up_to_the_whole_states_and_show_nobody_anothers_cards(game):
    scene = Scene(people=max(3, GAMES[game].min_seats), game=game).deal()
    people = [scene.players[0], None, store.player_of(create_guest())]
    pairs = [(Viewer(player), Viewer(player, wants_changes=True)) for player in people]

    async def test(hub):
        async with AsyncExitStack() as stack:
            for viewer in chain(*pairs):
                room = await stack.enter_async_context(hub.visit(scene.id, viewer))
            for viewer in chain(*pairs):
                viewer.states = asyncio.Queue()
                await room.show_again(viewer)
            while not room.table.ending and room.table.play.match.number < 2:
                table, seat = room.table, room.table.awaited()[0]
                legal, player = table.play.match.legal(seat), scene.players[seat]
                move = partial(playing.move, seq=table.seq, text=legal[0]) if legal else None
                await room.change(partial(move or playing.next_hand, player=player))
            for player, (whole, brief) in zip(people, pairs, strict=True):
                kinds, state = Counter(), whole.states.get_nowait() and brief.states.get_nowait()
                while not whole.states.empty():
                    kinds[(told := brief.states.get_nowait())["type"]] += 1
                    state = told if told["type"] == "state" else with_changes(state, told)
                    assert state == whole.states.get_nowait()
                assert min(kinds["changes"], kinds["state"]) > 0
                own = json.loads(json.dumps(viewer_state(room.table, player, time.time())))
                assert {name: state[name] for name in own} == own

    in_a_hub(test)


def test_only_the_other_living_processes_that_have_a_room_open_are_told(monkeypatch):
    scene, elsewhere, told = Scene().deal(), Scene().deal(), []
    monkeypatch.setattr(bus, "publish", lambda topic, heard, to: told.append((to, *heard)))
    for process in ("other", "idle"):
        WebProcess.objects.create(process=process, beat_at=time.time(), up_since=0)
    for process, match in [("other", scene), ("dead", scene), ("idle", elsewhere)]:
        listeners.add(match.match, process)

    async def test(hub):
        async with hub.visit(scene.id, Viewer()) as room:
            await room.change(draw(scene))
            assert told == [("other", scene.id)]
            scene.do(playing.resign, 0)
            assert {process for process, _ in told[1:]} == {"other", hub.heartbeat.process}

    in_a_hub(test)


def test_a_refusal_needs_no_query(django_assert_num_queries):
    scene = Scene().deal()
    out_of_turn = draw(scene, seat=1)

    async def test(hub):
        async with hub.visit(scene.id, Viewer()) as room:
            with django_assert_num_queries(0), pytest.raises(REFUSALS):
                await room.change(out_of_turn, seq=0)

    in_a_hub(test)


def test_a_move_that_is_ahead_of_the_cache_is_judged_by_the_log():
    scene = Scene().deal()

    async def test(hub):
        async with hub.visit(scene.id, Viewer()) as room:
            store.commit([drafted(scene.table, draw(scene), scene.now)])
            assert await room.change(draw(scene, scene.table.awaited()[0]), seq=1)
            assert room.table.seq == scene.table.seq == 2

    in_a_hub(test)


def test_a_seed_or_a_first_move_is_taken_though_the_news_before_it_has_not_come():
    scene = Scene()
    scene.sit(0)

    def elsewhere(command, **arguments):
        command = partial(command, player=scene.players[1], **arguments)
        store.commit([drafted(scene.table, command, scene.now)])

    async def test(hub):
        async with hub.visit(scene.id, Viewer()) as room:
            elsewhere(seating.sit, seed_hash=digest("seed 1"))
            seed = partial(seating.give_seed, player=scene.players[0], seed="seed 0")
            assert await room.change(seed)
            elsewhere(seating.give_seed, seed="seed 1")
            assert await room.change(draw(scene), seq=0)

    in_a_hub(test)


def test_only_its_players_can_open_a_table_whose_deal_is_held_back():
    scene = Scene(preset=replace(PRIVATE, reveal=Reveal(time.time() + 3600))).deal()

    async def test(hub):
        async with hub.visit(scene.id, Viewer(scene.players[0])) as room:
            with pytest.raises(REFUSALS, match="stays hidden"):
                await room.join(Viewer())

    in_a_hub(test)


def test_a_head_start_is_returned_as_a_wait_which_a_room_sits_out(monkeypatch):
    def head_start(*_):
        return waits.pop() if waits else 0

    scene = Scene().deal()
    monkeypatch.setattr(playing, "head_start", head_start)
    waits = [engine_pace.HEAD_START_SECONDS]
    early = drafted(scene.table, draw(scene), scene.now + 0.25)
    assert (early.wait, early.events, early.table.seq) == (Wait(seconds=0.75), [], 0)

    async def test(hub):
        async with hub.visit(scene.id, Viewer()) as room:
            waits.append(time.time() - scene.now + 0.05)
            assert await room.change(draw(scene))
            assert (waits, room.table.seq) == ([], 1)

    in_a_hub(test)


def test_a_search_that_is_not_done_is_returned_as_a_wait_and_adds_nothing():
    scene = Scene(people=1, bots=["expert"], rules={"target": None}).deal()
    table = scene.play(until=lambda table: (table.play.due() or [0, 0])[1] == SEARCH).table
    draft = drafted(table, playing.wind_up_run, scene.now, lambda asked: Wait(question=asked))
    assert (draft.events, draft.table.position) == ([], table.position)
    assert draft.wait.question.actions == table.play.match.hand_actions


def test_news_carries_no_seed():
    scene = Scene()
    for person in (0, 1):
        scene.sit(person)
    scene.give_seed(0)
    draft = drafted(
        scene.table, partial(seating.give_seed, player=scene.players[1], seed="seed 1"), 0
    )
    assert news.of([draft]) == {scene.id: [draft.table.position]}


def test_a_deadline_is_learnt_without_a_search():
    scene = Scene(people=1, bots=["expert"], rules={"target": None}).deal()
    table = scene.play(until=lambda table: (table.play.due() or [0, 0])[1] == SEARCH).table
    asked = []

    def search(question):
        asked.append(question)
        return answer(question)

    due_at = deadlines.due_at(table)
    early = drafted(table, partial(deadlines.run_due, up_since=0), due_at - 0.1, search)
    assert (early.events, asked) == ([], [])
    draft = drafted(table, partial(deadlines.run_due, up_since=0), due_at, search)
    seat, move = table.play.match.due(table.play.attendance.bots)
    assert [(e.seat, e.text) for e in draft.events] == [(seat, scene.game.format_move(move))]
    assert len(asked) == 1


def test_experts_left_to_themselves_finish_a_few_searches_at_a_time(monkeypatch):
    monkeypatch.setattr(playing, "MOST_SEARCHES_AT_ONCE", 2)
    while True:
        scene = Scene(1, ["expert"] * 2, {"stack": 200, "level": 1}, "holdem").deal()
        scene.play(until=lambda table: table.is_down_to_bots, choice=-1)
        if not scene.do(playing.next_hand, 0).ending:
            break
    assert scene.table.status == "playing"
    assert scene.wait(0.01).ending == "target"
    assert not result(scene)["rated"]


def test_a_new_name_shows_at_a_live_table_and_outlasts_the_next_move():
    scene, watcher = Scene().deal(), Viewer()

    async def test(hub):
        async with hub.visit(scene.id, watcher) as room:
            rename(scene.users[1], "Newly Named")
            hub.hear_of_rename({"user_id": scene.users[1].pk})
            await watcher.until(lambda state: state["seats"][1]["name"] == "Newly Named")
            await room.change(draw(scene))
            state = await watcher.until(lambda state: state["seq"] == 1)
            assert state["seats"][1]["name"] == "Newly Named"

    in_a_hub(test)


def test_a_crowd_that_arrives_together_loads_the_log_once(monkeypatch):
    scene, loads, run = Scene().deal(), [], DatabaseThreads.run

    async def slowly(self, work, *args):
        loads.extend([work] if work.__name__ == "_load" else [])
        await asyncio.sleep(0)
        return await run(self, work, *args)

    async def watch(hub):
        async with hub.visit(scene.id, Viewer()):
            pass

    monkeypatch.setattr(DatabaseThreads, "run", slowly)
    in_a_hub(lambda hub: asyncio.gather(*[watch(hub) for _ in range(20)]))
    assert len(loads) == 1


def test_a_process_that_can_open_no_more_files_counts_that_as_an_outage(monkeypatch):
    def refuse(*args):
        raise OSError(errno.EMFILE, "Too many open files")

    heart, now = Hub().heartbeat, time.time()
    heart.beat(now - 4)
    heart.beat(now - 2)
    assert heartbeats.living(now)[heart.process] == now - 4
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        heart.beat(now)
    assert heartbeats.living(now)[heart.process] == now


@pytest.mark.parametrize(("work", "held_up"), [(0, 0.03), (0.004, 0.006), (0.006, 0)])
def test_gathering_holds_up_the_event_loop_only_for_its_spare_time(monkeypatch, work, held_up):
    naps, turns = [], []

    async def run_other_tasks(_):
        turns.append(work)

    clock = SimpleNamespace(monotonic=lambda: sum(naps + turns), sleep=naps.append)
    monkeypatch.setattr(writer, "time", clock)
    monkeypatch.setattr(writer, "asyncio", SimpleNamespace(sleep=run_other_tasks))
    asyncio.run(writer._gather_in_ticks())
    assert sum(naps) == pytest.approx(held_up)
    assert all(nap <= writer.TICK_SECONDS for nap in naps)
