"""Adds pair changes and each entry's rating model, and renames `depth` in the models."""

from datetime import timedelta
from itertools import permutations

from django.apps.registry import Apps
from django.db import migrations, models
from django.utils import timezone


def fill(apps: Apps, schema_editor: object) -> None:
    """Gives the pair caps the last 90 days' results, each split evenly among its opponents."""
    LedgerEntry = apps.get_model("ratings", "LedgerEntry")
    PairChange = apps.get_model("ratings", "PairChange")
    recent = LedgerEntry.objects.filter(created_at__gt=timezone.now() - timedelta(days=90))
    later = recent.exclude(kind="result").order_by("number")
    latest_kinds = dict(later.values_list("match_key", "kind"))
    batch = []
    for entry in recent.filter(kind="result").prefetch_related("placings").iterator(chunk_size=500):
        placings = list(entry.placings.all())
        batch += [
            PairChange(
                entry_id=entry.number,
                user_id=own.user_id,
                opponent_id=other.user_id,
                points=own.change / (len(placings) - 1),
                voided=latest_kinds.get(entry.match_key) == "void",
            )
            for own, other in permutations(placings, 2)
            if own.change
        ]
        if len(batch) >= 1000:
            PairChange.objects.bulk_create(batch)
            batch = []
    PairChange.objects.bulk_create(batch)


ID = models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")
ENTRY = models.ForeignKey("ratings.ledgerentry", models.CASCADE, related_name="pair_changes")
USER = models.ForeignKey("accounts.user", models.PROTECT, related_name="+", db_index=False)
PAIRED_ONCE = models.UniqueConstraint(fields=("user", "opponent", "entry"), name="paired_once")
MODEL = models.PositiveSmallIntegerField(
    db_default=1, help_text="Which arithmetic rated the match: see ratings.skill.MODELS."
)
NEGATED_MU = models.GeneratedField(
    expression=-models.F("mu"), output_field=models.FloatField(), db_persist=True, db_column="depth"
)
ORDER = ["game", "provisional", "negated_mu"]
BOARD_ORDER = models.Index(
    fields=[*ORDER, "user"], condition=models.Q(listed=True), name="board_order"
)
# The database's columns and indexes stay as they are.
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
    dependencies = [("ratings", "0001_initial")]
    operations = [
        migrations.SeparateDatabaseAndState(state_operations=RENAMES),
        migrations.AddField("ledgerentry", "model", MODEL),
        migrations.CreateModel(
            "PairChange",
            [
                ("id", ID),
                ("points", models.FloatField()),
                ("voided", models.BooleanField(default=False)),
                ("entry", ENTRY),
                ("opponent", models.ForeignKey("accounts.user", models.PROTECT, related_name="+")),
                ("user", USER),
            ],
            options={"constraints": [PAIRED_ONCE]},
        ),
        # It writes only to the new table, whose foreign keys Postgres gets afterwards, so it can
        # share a transaction with the changes of schema.
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
