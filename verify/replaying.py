"""Replays a record for a verdict.

The expert bots' searches may be checked in a child process, which imports this module. It must
therefore not import Django.
"""

from common.processes import long_work
from engine.replay import Outcome, replay_record
from engine.shapes import Json


def replay_for_verdict(record: Json) -> Outcome:
    quick = replay_record(record, searches=0)
    if quick.replay is None or not any(bot and bot.searches for bot in quick.replay.record.bots):
        return quick
    if quick.error is None and long_work.run(_searches_agree, record):
        return quick
    # Something is wrong. A replay with the searches finds the first bad move.
    return replay_record(record)


def _searches_agree(record: Json) -> bool:
    return replay_record(record).error is None
