from typing import Any

from django.db import migrations, models
from django.utils import timezone

ID = models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")
TAKEN_BACK = models.BooleanField(help_text="The action was undone, and the match counts again.")
QUOTED: "models.ManyToManyField[Any, Any]" = models.ManyToManyField(
    "accounts.user", related_name="reports_quoting", help_text="In the chat."
)


class Migration(migrations.Migration):
    dependencies = [("moderation", "0002_audit_log_is_append_only")]
    operations = [
        migrations.AddField("report", "quoted", QUOTED),
        migrations.CreateModel(
            "Refund",
            [
                ("id", ID),
                ("change", models.FloatField()),
                ("taken_back", TAKEN_BACK),
                ("made_at", models.DateTimeField(default=timezone.now)),
                ("match", models.ForeignKey("games.match", models.CASCADE, related_name="+")),
                (
                    "user",
                    models.ForeignKey("accounts.user", models.CASCADE, related_name="refunds"),
                ),
            ],
            options={"ordering": ["-pk"], "default_permissions": ()},
        ),
    ]
