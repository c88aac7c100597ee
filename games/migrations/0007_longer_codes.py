from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0006_staying_host")]

    operations = [
        migrations.AlterField(
            model_name="match", name="code", field=models.CharField(blank=True, max_length=6)
        ),
    ]
