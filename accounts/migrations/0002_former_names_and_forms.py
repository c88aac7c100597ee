from typing import Any

from django.db import migrations, models

ID = models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")
FORM_HELP = "A hash of the form that made it, or that used up a personal link."
FORM = models.CharField(blank=True, db_index=True, help_text=FORM_HELP, max_length=64)
USER: "models.ForeignKey[Any, Any]" = models.ForeignKey(
    "accounts.user", models.CASCADE, db_index=False, related_name="former_names"
)
NAMED_ONCE = models.UniqueConstraint(fields=("user", "key"), name="named_once")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]
    operations = [
        migrations.AddField("token", "form", FORM),
        migrations.CreateModel(
            "FormerName",
            [("id", ID), ("key", models.CharField(db_index=True, max_length=72)), ("user", USER)],
            options={"default_permissions": (), "constraints": [NAMED_ONCE]},
        ),
    ]
