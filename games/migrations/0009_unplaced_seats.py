from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0008_seekers_and_listeners")]

    operations = [
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("place", None)), fields=["user"], name="unplaced_seats"
            ),
        ),
    ]
