"""What the front page says there is to do now."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from clubs.events import listings
from engine.game import Game
from training.daily.models import start_of, today


def things_to_do(user: User | None, game: Game) -> dict[str, object]:
    now, event = timezone.now(), listings.next_event(user)
    midnight = start_of(today() + timedelta(days=1))
    starts_at = None if event.is_running else event.starts_at
    return {
        "day_left": _roughly(midnight - now),
        "ladder_rating": user.ladder_ratings.filter(game=game.name).first() if user else None,
        "event": event,
        "event_wait": _roughly(starts_at - now) if starts_at and starts_at > now else None,
    }


def _roughly(wait: timedelta) -> str:
    minutes = max(1, wait // timedelta(minutes=1))
    if minutes < 100:
        return f"{minutes} min"
    hours = round(minutes / 60)
    return f"{hours} h" if hours < 48 else f"{round(hours / 24)} days"
