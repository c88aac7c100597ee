"""Changing an event, one change at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils import timezone

from clubs.events.models import Event
from common.handoff import QUICK_QUEUE, send_task
from common.locks import exclusive


@contextmanager
def locked(event_id: str) -> Iterator[Event]:
    """Reads the event under its lock, and saves it in the same transaction as the block."""
    with exclusive(f"event:{event_id}"):
        event = Event.objects.get(pk=event_id)
        yield event
        event.save()


def wake_director(event: Event) -> None:
    """Asks for the director's next step now. If the task is lost, the sweep finds `due_at`."""
    event.due_at = timezone.now()
    transaction.on_commit(partial(send_task, "events.advance", event.pk, QUICK_QUEUE))
