"""Celery's workers and clock as threads, so that one process is a whole site."""

import secrets
from threading import Thread

from celery.beat import Scheduler, Service
from django.conf import settings

from common.processes import long_work
from config.celery import app, make_app


def start_embedded_worker() -> None:
    long_work.needs_own_process = True
    for queue in settings.CELERY_TASK_QUEUES:
        # The choice of queues belongs to an application, so each thread has its own.
        own_app = make_app()
        own_app.loader.import_default_modules()
        worker = own_app.WorkController(
            queues=[queue],
            hostname=f"{queue}@{secrets.token_hex(4)}",
            pool_cls="solo",
            concurrency=1,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
            # The event loop that Celery would otherwise use belongs to the main thread.
            use_eventloop=False,
        )
        Thread(target=worker.start, name=f"{queue} worker", daemon=True).start()
    beat = Service(app, max_interval=1, scheduler_cls=Scheduler)
    Thread(target=beat.start, name="beat", daemon=True).start()
