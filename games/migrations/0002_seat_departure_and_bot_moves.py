from django.db import migrations, models

DEPARTURE = models.CharField(blank=True, db_default="", max_length=16)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [
        migrations.AddField("seat", "departure", DEPARTURE),
        migrations.AddField("seat", "bot_moves", models.PositiveIntegerField(db_default=0)),
    ]
