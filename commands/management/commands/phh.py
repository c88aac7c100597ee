import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import CommandError

from commands.base import NoDatabaseCommand, open_file, read_file
from engine.errors import GameError
from engine.record import MAX_RECORD_BYTES, decode
from engine.shapes import Json
from lab.phh.export import export_record
from lab.phh.files import HandText, as_text, split_hands
from lab.phh.playback import replay_hand


class Command(NoDatabaseCommand):
    help = (
        "Replays no-limit hold'em hand histories, and exits 0 only if every hand replays. "
        "It reads one hand at a time, so a file may be of any size. Needs no database."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help=".phh or .phhs; - reads stdin")
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--json", action="store_true", help="one line of JSON per hand")
        output.add_argument("--export", action="store_true", help="print one record as .phhs")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["export"]:
            self.stdout.write(_exported(options["files"]), ending="")
            return
        all_replayed = True
        for name in options["files"]:
            for report in _reports(name):
                # No amount has more than 15 digits, so a float prints it exactly.
                line = json.dumps(report, default=float) if options["json"] else _in_words(report)
                self.stdout.write(line)
                all_replayed &= "error" not in report
        if not all_replayed:
            sys.exit(1)


def _exported(names: list[str]) -> str:
    if len(names) > 1:
        raise CommandError("--export takes one record at a time.")
    try:
        return export_record(decode(read_file(names[0], MAX_RECORD_BYTES)))
    except GameError as error:
        raise CommandError(f"{names[0]}: {error}") from None


def _reports(name: str) -> Iterator[Json]:
    try:
        with open_file(name) as file:
            for number, hand in enumerate(split_hands(as_text(file)), 1):
                yield _report(name, number, hand)
    except GameError as error:
        yield {"file": name, "hand": None, "error": f"{name}: {error}"}


def _report(name: str, number: int, hand: HandText) -> Json:
    where: Json = {"file": name, "hand": number}
    try:
        stacks, net, notes, unfinished = replay_hand(hand.fields())
    except GameError as error:
        return where | {"error": f"{name}, hand {number}: {error}"}
    report = where | {"stacks": stacks, "net": net, "notes": notes}
    return report | {"unfinished": True} if unfinished else report


def _in_words(report: Json) -> str:
    if "error" in report:
        return str(report["error"])
    stacks = ", ".join("unknown" if stack is None else str(stack) for stack in report["stacks"])
    net = ", ".join(f"{gain:+}" if gain else "0" for gain in report["net"])
    stage = "unfinished; net so far" if "unfinished" in report else "net"
    line = f"{report['file']}, hand {report['hand']}: {stacks} ({stage} {net})"
    return "\n  ".join([line, *report["notes"]])
