from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="departure",
            field=models.CharField(blank=True, db_default="", max_length=16),
        ),
        migrations.AddField(
            model_name="seat",
            name="bot_moves",
            field=models.PositiveIntegerField(db_default=0),
        ),
    ]
