from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0004_delivery")]

    operations = [
        migrations.AddField("match", "source", models.CharField(default="private", max_length=16)),
        migrations.AddField("match", "time_control", models.JSONField(default=dict)),
        migrations.AddField(
            "match",
            "policies",
            models.JSONField(default=dict, help_text="For absence, hosting and revealing seeds."),
        ),
        migrations.AlterField(
            "match",
            "opener",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True
            ),
        ),
        migrations.AlterField("logentry", "text", models.TextField(blank=True)),
    ]
