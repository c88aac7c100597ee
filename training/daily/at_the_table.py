"""What a daily deal's table shows that other tables do not."""

from django.urls import reverse

from accounts.models import User
from engine.shapes import Json
from games.models import Match
from games.sources import Button, Hooks, Sheet
from training.daily import boards, deals
from training.daily.outcomes import outcome_of, page_of


def _sheet_of_a_try(match: Match, viewer: User | None) -> Sheet:
    deal = deals.deal_of(match)
    address = deal.get_absolute_url()
    board: Button = {"label": "See the board", "kind": "link", "to": address}
    outcome = outcome_of(viewer, deal) if viewer else None
    if outcome is None or outcome.match != match:
        back: Button = {"label": "Today’s deal", "kind": "link", "to": page_of(deal.game)}
        return {"notes": [], "buttons": [board if match.dealt_at else back]}
    notes = [f"{outcome.place}." if outcome.row else outcome.why_not_listed]
    if outcome.row and outcome.streak.current > 1 and not deal.has_ended:
        notes[0] += f" That makes {outcome.streak.current} days in a row."
    if not deal.has_ended:
        notes.append("The replay and the deal check open at midnight UTC.")
    if outcome.row is None:
        return {"notes": notes, "buttons": [board]}
    board["label"] = "See the board, and share"
    verdict = "Verified by replay, and on the day’s board."
    return {"notes": notes, "buttons": [board], "verdict": verdict}


def _sheet_of_practice(match: Match, viewer: User | None) -> Sheet:
    deal = deals.deal_of(match)
    notes = ["This was practice, so it is on no board."]
    if best := boards.board_page(deal).rows:
        notes.append(f"The best score on the day was {best[0].score:,}.")
    again = f"{reverse('daily-practice')}?game={deal.game}&date={deal.date}"
    buttons: list[Button] = [
        {"label": "Try again", "kind": "post", "to": again},
        {"label": "That day’s board", "kind": "link", "to": deal.get_absolute_url()},
    ]
    return {"notes": notes, "buttons": buttons}


def _published(match: Match) -> Json:
    """For the deal check. See `Published` in static/js/daily/published.js."""
    deal = deals.deal_of(match)
    published = {
        "game": deal.game,
        "date": deal.date.isoformat(),
        "commitment": deal.commitment,
        "inAdvance": deal.published_in_advance,
        "hasEnded": deal.has_ended,
    }
    return {"published": published}


TRY = Hooks(
    label="Daily",
    no_rematch="The daily deal has one try. You can practise on it once the day has ended.",
    sheet=_sheet_of_a_try,
    page_data=_published,
    resigning="This is your one try. If you resign, you have no score and no place on the board.",
)
PRACTICE = Hooks(
    label="Practice",
    no_rematch="To play this deal again, choose it in the daily deal’s archive.",
    sheet=_sheet_of_practice,
    page_data=_published,
)
