"""Turns each match's booleans into the terms that they stood for.

The values are spelled out, so that a later change to a preset does not change this migration. The
clock, the grace period and the bots' pause come from the settings, as they did for these tables.
"""

from typing import Any

from django.conf import settings
from django.db import migrations

MINUTE, DAY = 60, 24 * 3600
FLAGS = ("game", "public", "clocked", "is_rematch", "is_run", "on_device")


def terms_of(match: dict[str, Any]) -> dict[str, Any]:
    public, is_run = match["public"], match["is_run"]
    if match["on_device"]:
        source, reservation = "device", "kept"
    elif match["is_rematch"]:
        source, reservation = "rematch", "offered"
    elif public:
        source, reservation = "lobby", "lapses"
    else:
        source, reservation = "run" if is_run else "private", "kept"
    clock = settings.MOVE_CLOCK if match["clocked"] else 0
    move, bank = (clock / 2, clock * 2) if match["game"] == "holdem" else (clock, 0)
    return {
        "source": source,
        "time_control": {
            "move": move,
            "bank": bank,
            "grace": settings.ABSENCE_GRACE,
            "bot_pause": settings.BOT_DELAY,
        },
        "policies": {
            "absence": {
                "reservation": reservation,
                "show_up": 2 * MINUTE if public and source == "rematch" else DAY,
                "pause": 2 * MINUTE if public else 7 * DAY,
                "idle": 7 * DAY if is_run else None,
            },
            "hosting": None if public or source == "device" else {"may_be_away": 5 * MINUTE},
            "reveal": {"not_before": 0},
        },
    }


def fill_in(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    for flags in list(matches.values(*FLAGS).distinct()):
        matches.filter(**flags).update(**terms_of(flags))


class Migration(migrations.Migration):
    dependencies = [("games", "0005_terms")]

    operations = [migrations.RunPython(fill_in)]
