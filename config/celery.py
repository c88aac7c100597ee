"""The Celery application: `celery -A config worker`, and `celery -A config beat`."""

import os
from typing import Any

from celery import Celery, signals
from django.db import close_old_connections

from ops.serving.tuning import collect_garbage_seldom

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


def make_app() -> Celery:
    made = Celery("fairhand", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    # Otherwise Celery closes the whole pool after each task, and connecting is the slowest part.
    made.conf.CELERY_DB_REUSE_MAX = 10**9
    made.autodiscover_tasks()
    return made


@signals.task_postrun.connect
def _hand_back_connection(sender: Any, **details: Any) -> None:
    """Returns the task's connection to the pool, which checks it before the next task gets it."""
    if not sender.request.is_eager:
        close_old_connections()


collect_garbage_seldom()
app = make_app()
app.set_default()
