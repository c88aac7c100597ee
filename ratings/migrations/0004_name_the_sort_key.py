"""Renames `depth` in the models only. Its columns and indexes stay as they are."""

from django.db import migrations, models

NEGATED_MU = models.GeneratedField(
    expression=-models.F("mu"), output_field=models.FloatField(), db_persist=True, db_column="depth"
)
ORDER = ["game", "provisional", "negated_mu"]
BOARD_ORDER = models.Index(
    fields=[*ORDER, "user"], condition=models.Q(listed=True), name="board_order"
)
RENAMES = [
    migrations.RemoveIndex("rating", "board_order"),
    migrations.RemoveField("rating", "depth"),
    migrations.AddField("rating", "negated_mu", NEGATED_MU),
    migrations.AddIndex("rating", BOARD_ORDER),
    migrations.RemoveIndex("section", "section_order"),
    migrations.RemoveField("section", "depth"),
    migrations.AddField("section", "negated_mu", models.FloatField(db_column="depth")),
    migrations.AddIndex("section", models.Index(fields=[*ORDER, "user_id"], name="section_order")),
]


class Migration(migrations.Migration):
    dependencies = [("ratings", "0003_fill_pair_changes")]
    operations = [migrations.SeparateDatabaseAndState(state_operations=RENAMES)]
