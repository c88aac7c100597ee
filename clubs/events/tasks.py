from celery import shared_task
from django.db.models import QuerySet
from django.utils import timezone

from clubs.events import director
from clubs.events.models import Event


@shared_task(name="events.advance")
def advance(event_id: str) -> None:
    """Many of these can be waiting for one event. The first takes the step for them all."""
    if _due().filter(pk=event_id).exists():
        director.advance(event_id)


@shared_task(name="events.sweep")
def sweep() -> None:
    """Keeps the clocks, and makes up for lost tasks. On an idle site it is one indexed query."""
    for event_id in _due().order_by("due_at").values_list("pk", flat=True):
        advance.apply_async((event_id,), expires=30)


def _due() -> QuerySet[Event]:
    return Event.objects.filter(due_at__lte=timezone.now())
