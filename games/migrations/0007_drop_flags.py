from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0006_fill_in_terms")]

    operations = [
        migrations.RemoveField("match", name) for name in ("clocked", "is_rematch", "on_device")
    ]
