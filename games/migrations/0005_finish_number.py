from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0004_terms")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="finish_number",
            field=models.BigIntegerField(editable=False, null=True),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["finish_number"], name="finish_order"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("public", True), ("verdict", "valid")),
                fields=["finished_at"],
                name="public_results",
            ),
        ),
    ]
