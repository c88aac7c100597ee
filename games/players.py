"""What a table shows at its seats besides the state: faces, ratings and the length of a clock."""

from accounts.avatars import avatar_of
from engine.shapes import Json
from games.models import Match
from games.sources import hooks_of
from ratings.models import Rating
from table.terms import TimeControl


def players_of(match: Match) -> Json:
    users = [seat.user for seat in match.seats.select_related("user")]
    ratings = _ratings(match)
    players = []
    for user in users:
        rating, provisional = ratings.get(user.pk, (None, False))
        players.append(
            {"user_id": user.pk, "name": user.name, "rating": rating, "provisional": provisional}
            | avatar_of(user)._asdict()
        )
    clock = TimeControl(**match.time_control)
    return {"players": players, "move_time": clock.move, "grace": clock.grace}


def _ratings(match: Match) -> dict[int, tuple[float, bool]]:
    if own_ratings := hooks_of(match).seat_ratings:
        return own_ratings(match)
    rated = Rating.objects.filter(game=match.game, user__seats__match=match, listed=True)
    return {each.user_id: (each.mu, each.provisional) for each in rated}
