import json
import sys
from argparse import ArgumentParser
from typing import Any

from commands.base import NoDatabaseCommand, read_file
from engine.errors import GameError
from engine.record import MAX_RECORD_BYTES, decode
from engine.replay import Outcome, replay_record
from engine.shapes import Json


class Command(NoDatabaseCommand):
    help = "Replays records, and exits 0 only if all are valid. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a record; - reads stdin")
        parser.add_argument("--bots", action="store_true", help="then let the bots move")
        parser.add_argument("--json", action="store_true", help="one line of JSON per file")

    def handle(self, *args: Any, **options: Any) -> None:
        all_valid = True
        for name in options["files"]:
            report = _report(name, with_bots=options["bots"])
            self.stdout.write(json.dumps(report) if options["json"] else _in_words(report))
            all_valid &= report["valid"]
        if not all_valid:
            sys.exit(1)


def _report(name: str, *, with_bots: bool) -> Json:
    try:
        outcome = replay_record(decode(read_file(name, MAX_RECORD_BYTES)), searches=None)
    except GameError as error:
        outcome = Outcome(None, error)
    extra: Json = {"file": name}
    if with_bots and (replay := outcome.replay):
        given = replay.record.actions[: replay.match.actions]
        extra["actions"] = given + ([] if outcome.error else [*replay.play_bots()])
    return outcome.to_json() | extra


def _in_words(report: Json) -> str:
    if error := report["error"]:
        where = "" if error["action"] is None else f" at action {error['action']}"
        return f"{report['file']}: invalid ({error['code']}){where}. {error['message']}"
    if report["over"]:
        stage = f"The match ended in hand {report['hand']}"
    elif report["hand_over"]:
        stage = f"Hand {report['hand']} is scored"
    else:
        stage = f"Seat {report['turn']} is to move in hand {report['hand']}"
    lines = [f"{report['file']}: valid. {stage}. Scores: {', '.join(map(str, report['scores']))}."]
    lines += [f"  seat {action[0]}: {action[1]}" for action in report.get("actions", [])]
    return "\n".join(lines)
