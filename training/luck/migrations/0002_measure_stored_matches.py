"""Queues every match that was verified before luck was measured. The sweep works through them."""

from django.db import migrations

QUEUE_THEM = """
    INSERT INTO luck_measurement (match_id, due_at, tries)
    SELECT id, COALESCE(finished_at, opened_at), 0 FROM games_match
    WHERE verdict = 'valid' AND id NOT IN (SELECT match_id FROM luck_measurement)
"""


class Migration(migrations.Migration):
    dependencies = [("luck", "0001_initial")]

    operations = [migrations.RunSQL(QUEUE_THEM, migrations.RunSQL.noop)]
