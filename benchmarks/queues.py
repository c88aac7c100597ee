"""How long a verdict takes on an idle site, and behind ten times the long work that it admits.

Usage: python -m benchmarks.queues [--full] [--backlog N] [--rounds N]
"""

import argparse
import asyncio
import os
import resource
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice, product
from statistics import median

import django
import orjson
import psutil
from django.apps import apps

from benchmarks.long_run import at_table
from benchmarks.support import copy_match
from engine.catalog import GAMES
from engine.record import read_record
from engine.replay import Replay
from ops import services
from ops.loadtest.client import call, new_guest, new_room
from ops.loadtest.players import Crowd
from ops.loadtest.site import empty_site

MEMORY_CAP = 1 << 30
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


async def play_rated(port: int) -> str:
    crowd = Crowd([port], tables=1, target=1)
    crowd.is_leaving = True
    await crowd.play()
    return crowd.matches[0].id


async def play_run(port: int) -> str:
    token = await new_guest(port)
    terms = {"game": "eights", "bots": ["easy"], "seed": "a seed"}
    issued = await call(port, "/api/v1/runs", terms, token)
    replay = Replay(read_record(issued["record"]))
    actions = replay.play_bots()
    while not (match := replay.match).hand.is_over():
        move = match.legal(0)[0]
        match.play(0, match.game.parse_move(move))
        actions.append([0, move])
        actions += [] if match.hand.is_over() else replay.play_bots()
    run = {"token": issued["token"], "actions": actions, "score": match.scores[0]}
    return str((await call(port, "/api/v1/runs/submit", run, token))["id"])


async def play_experts(port: int) -> str:
    token = await new_guest(port)
    terms = {"game": "eights", "seats": 4, "bots": ["expert"] * 3, "rules": {"target": 1}}
    room = await new_room(port, terms, token)
    async with at_table(port, room, token) as table:
        while table.state["status"] != "finished":
            await table.play_a_hand()
    return room


async def verdict_seconds(port: int, match_id: str) -> float:
    while (await call(port, f"/api/v1/matches/{match_id}"))["verdict"] == "pending":
        await asyncio.sleep(0.1)
    match = await apps.get_model("games.Match").objects.aget(pk=match_id)
    assert match.verdict == "valid", match.fault
    assert match.verified_at
    assert match.finished_at
    return float((match.verified_at - match.finished_at).total_seconds())


def pile_up(against_experts: str, count: int) -> list[int]:
    """Stores the work directly, since the site would refuse so much. Returns the comparisons."""
    for prefix, verdict in ("expert", "'pending'"), ("review", "'valid'"):
        copy_match(against_experts, count, prefix, verdict=verdict, finished_at="'2000-01-01'")
    reviews = apps.get_model("analysis.Review").objects
    for number in range(count):
        reviews.create(match_id=f"review{number + 1}", asked_at=LONG_AGO)
    choices = (
        {"game": game.name, "bot": bot.label, "rival": rival.label, "seats": seats}
        for game in GAMES.values()
        for bot, rival in product(game.bots.values(), repeat=2)
        for seats in range(game.min_seats, game.max_seats + 1)
        if not (bot.searches or rival.searches)
    )
    comparisons = apps.get_model("analysis.Comparison").objects
    return [comparisons.create(**each, asked_at=LONG_AGO).pk for each in islice(choices, count)]


async def time_verdicts(port: int, label: str, rounds: int) -> None:
    for name, play in (("rated", play_rated), ("run", play_run)):
        times = [await verdict_seconds(port, await play(port)) for _ in range(rounds)]
        print(f"{label}, {name}: median {median(times):.2f} s, worst {max(times):.2f} s")


async def measure(port: int, backlog: int, rounds: int) -> None:
    against_experts = await play_experts(port)
    print(f"One verdict against experts: {await verdict_seconds(port, against_experts):.1f} s")
    for play in (play_rated, play_run):  # Each worker's first task also warms it up.
        await verdict_seconds(port, await play(port))
    await time_verdicts(port, "idle", rounds)
    for number, comparison in enumerate(await asyncio.to_thread(pile_up, against_experts, backlog)):
        # Requesting a job's page makes the site queue its task.
        with suppress(orjson.JSONDecodeError):
            await call(port, f"/lab/comparisons/{comparison}")
        await call(port, f"/api/v1/matches/review{number + 1}/review", {})
    await asyncio.sleep(5)  # Wait for the sweep to find the matches.
    await time_verdicts(port, "busy", rounds)
    left = [
        await apps.get_model("games.Match").objects.unverified().acount(),
        await apps.get_model("analysis.Review").objects.filter(result__isnull=True).acount(),
        await apps.get_model("analysis.Comparison").objects.filter(result__isnull=True).acount(),
    ]
    print("Still waiting: {} matches against experts, {} reviews, {} comparisons".format(*left))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--backlog", type=int, default=80, help="of each kind; the site admits 8")
    parser.add_argument("--rounds", type=int, default=10)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))  # Children inherit it.
    with empty_site(FAIRHAND_BOT_DELAY="0") as site:
        if options.full:
            site.add_service("postgres", "DATABASE_URL", services.postgres)
        site.add_web(*["--full"] * options.full)
        site.wait_until_up()
        os.environ.clear()  # This process reads and writes the site's database too.
        os.environ.update(site.env)
        django.setup()
        asyncio.run(measure(site.ports[0], options.backlog, options.rounds))
        sizes = []
        for process in site.named("web")[0].processes():
            with suppress(psutil.NoSuchProcess):
                sizes.append(process.memory_info().rss >> 20)
        print(f"Largest process: {max(sizes)} MiB")


if __name__ == "__main__":
    main()
