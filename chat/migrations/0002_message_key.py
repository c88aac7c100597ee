from django.db import migrations, models

KEY_HELP = "From the sender, so that a retry is not posted again."
KEY = models.CharField(help_text=KEY_HELP, max_length=64, null=True)
SENT_ONCE = models.UniqueConstraint(
    condition=models.Q(key__isnull=False), fields=("author", "room", "key"), name="sent_once"
)


class Migration(migrations.Migration):
    dependencies = [("chat", "0001_initial")]
    operations = [
        migrations.AddField("message", "key", KEY),
        migrations.AddConstraint("message", SENT_ONCE),
    ]
