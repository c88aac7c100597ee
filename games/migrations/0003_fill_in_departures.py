"""Reads from the logs of finished matches who left, and what bots played for them.

Only logs in which somebody left or was covered are read, and no cards are replayed.
"""

from typing import Any

from django.db import migrations

from engine.attendance import Attendance
from engine.catalog import GAMES

KINDS = ("cover", "return", "resign", "abandon", "kick", "forfeit")


def fill_in(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    entries = apps.get_model("games", "LogEntry").objects.using(database)
    matches = apps.get_model("games", "Match").objects.using(database)
    seats = apps.get_model("games", "Seat").objects.using(database)
    eventful = matches.exclude(ending="").filter(
        pk__in=entries.filter(kind__in=KINDS).values("match_id")
    )
    for match_id, game, seat_count in list(eventful.values_list("pk", "game", "seat_count")):
        if game not in GAMES:
            continue
        # These events never name a seated bot, so every seat can be taken for a person's.
        attendance = Attendance([None] * seat_count)
        log = entries.filter(match_id=match_id, seat__gte=0, seat__lt=seat_count)
        for kind, seat in log.order_by("position").values_list("kind", "seat"):
            if kind == "move":
                attendance.note_move(seat)
            elif kind in KINDS:
                attendance.note_event(seat, kind, GAMES[game].house_bot)
        for seat in range(seat_count):
            departure, bot_moves = attendance.departure(seat) or "", attendance.bot_moves(seat)
            if departure or bot_moves:
                row = seats.filter(match_id=match_id, number=seat)
                row.update(departure=departure, bot_moves=bot_moves)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_seat_departure_and_bot_moves")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
