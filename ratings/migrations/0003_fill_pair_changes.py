"""Gives the pair caps the results of the last 90 days, each split evenly among its opponents."""

from datetime import timedelta
from itertools import permutations

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def fill(apps: Apps, schema_editor: object) -> None:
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


def empty(apps: Apps, schema_editor: object) -> None:
    apps.get_model("ratings", "PairChange").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_entry_model_and_pair_changes")]
    operations = [migrations.RunPython(fill, empty)]
