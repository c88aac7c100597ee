"""The replay behind a verdict. Experts' searches may run in another process, so no Django here."""

from common.processes import long_work
from engine.replay import Outcome, replay_record
from engine.shapes import Json


def replay_for_verdict(record: Json) -> Outcome:
    quick = replay_record(record, searches=0)
    if quick.replay is None or not any(bot and bot.searches for bot in quick.replay.record.bots):
        return quick
    if quick.error is None and long_work.run(_searches_agree, record):
        return quick
    return replay_record(record)  # It is at fault, and this finds the first bad move.


def _searches_agree(record: Json) -> bool:
    return replay_record(record).error is None
