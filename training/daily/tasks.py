from celery import shared_task

from engine.catalog import GAMES
from training.daily import deals


@shared_task(name="daily.publish")
def publish() -> None:
    """Publishes tomorrow's commitments, even on a day when nobody visits."""
    for game in GAMES.values():
        deals.publish(game)
