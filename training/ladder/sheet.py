"""What a ladder match's table shows: the ratings at its seats, and its result sheet."""

from django.urls import reverse

from accounts.models import User
from games.models import Match
from games.sources import Button, Sheet
from lab.ladder.rungs import ladder_of
from training.ladder.models import Entry, LadderRating


def seat_ratings(match: Match) -> dict[int, tuple[float, bool]]:
    """The climber's rating and the rung's, which are on one scale."""
    climbers = LadderRating.objects.filter(game=match.game, user=match.opener_id)
    ratings = {each.user_id: (each.rating, each.provisional) for each in climbers}
    for seat in match.seats.exclude(bot=""):
        if rung := ladder_of(match.game).rung_of(seat.bot):
            ratings[seat.user_id] = rung.rating, False
    return ratings


def result_sheet(match: Match, viewer: User | None) -> Sheet:
    query = f"?game={match.game}"
    buttons = [Button(label="See the ladder", kind="link", to=reverse("ladder") + query)]
    if viewer is not None and viewer.pk == match.opener_id:
        to = reverse("play-ladder") + query
        buttons.insert(0, Button(label="Next ladder match", kind="post", to=to))
    entry = Entry.objects.filter(match=match, counts=True).first()
    if entry is None or match.voided:
        return Sheet(notes=[], buttons=buttons)
    verdict = "Verified by replay, and rated on the ladder."
    return Sheet(notes=[_why_it_moved(entry)], buttons=buttons, verdict=verdict)


def _why_it_moved(entry: Entry) -> str:
    if entry.performance is None:
        return "Leaving counts as the worst result that a match can have."
    rung = ladder_of(entry.game).rung_of(entry.bot)
    rival = f"{entry.bot_name} ({rung.rating:.0f})" if rung else entry.bot_name
    played = f"Without the luck, this was play worth {entry.performance:.0f} against {rival}"
    if entry.won and entry.change < 0:
        return f"{played}, so the rating falls despite the win."
    if not entry.won and entry.change > 0:
        return f"{played}, so the rating rises without a win."
    return f"{played}."
