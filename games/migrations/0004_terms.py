"""Turns each match's booleans into the terms that they stood for, and adds the facts' outbox.

The values are spelled out, so that a later change to a preset does not change this migration. The
clock, the grace period and the bots' pause come from the settings, as they did for these tables.
"""

from typing import Any

from django.conf import settings
from django.db import migrations, models
from django.utils import timezone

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
    dependencies = [("games", "0003_fill_in_departures")]

    operations = [
        migrations.AddField("match", "source", models.CharField(default="private", max_length=16)),
        migrations.AddField("match", "time_control", models.JSONField(default=dict)),
        migrations.AddField("match", "policies", models.JSONField(default=dict)),
        migrations.RunPython(fill_in),
        *(migrations.RemoveField("match", name) for name in ("clocked", "is_rematch", "on_device")),
        migrations.AlterField(
            "match",
            "opener",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True
            ),
        ),
        migrations.AlterModelTable("pulse", "games_pulse"),
        migrations.RenameModel("Pulse", "WebProcess"),
        migrations.AlterField("logentry", "text", models.TextField(blank=True)),
        migrations.CreateModel(
            "Delivery",
            [
                (
                    "id",
                    models.BigAutoField("ID", auto_created=True, primary_key=True, serialize=False),
                ),
                ("follower", models.CharField(max_length=64)),
                ("due_at", models.DateTimeField(db_index=True, default=timezone.now)),
                ("match", models.ForeignKey("games.match", models.CASCADE, related_name="+")),
            ],
            {"verbose_name_plural": "deliveries", "default_permissions": ()},
        ),
    ]
