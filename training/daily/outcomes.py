"""How a player's try stands, in words: for the page, the result sheet and sharing."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.dateformat import format as format_date

from accounts.models import User
from games.models import Match
from table.events import Ending
from training.daily import boards, tables
from training.daily.boards import Row, Streak
from training.daily.models import DailyDeal

UNFINISHED = {
    Ending.RESIGNATION.value: "You resigned, so this try has no score.",
    Ending.ABANDONED.value: "This try was left unfinished, so it has no score.",
    Ending.RESTORED.value: "The site was restored from a backup, so this try has no score.",
}


@dataclass(frozen=True)
class Outcome:
    deal: DailyDeal
    match: Match | None
    """None if the player has not begun."""
    row: Row | None
    players: int
    streak: Streak

    @property
    def place(self) -> str:
        if self.row is None:
            return ""
        so_far = "" if self.deal.has_ended else " so far"
        return f"Number {self.row.rank:,} of {self.players:,}{so_far}"

    @property
    def why_not_listed(self) -> str:
        """For a try that has ended and is not on the board."""
        match = self.match
        if self.row or match is None or match.finished_at is None:
            return ""
        if match.ending in UNFINISHED:
            return UNFINISHED[match.ending]
        if match.finished_at >= self.deal.ends_at:
            return (
                "You finished after midnight UTC, when the seed was public, so it does not count."
            )
        if match.voided:
            return "A moderator has voided this result."
        if match.verdict == Match.Verdict.PENDING:
            return "Your result goes on the board once it has been verified."
        if match.verdict == Match.Verdict.INVALID:
            return "This try failed verification, so it does not count."
        return "Your results are hidden while you are banned."

    def share_text(self, origin: str) -> str:
        """It has the total alone. Even which hands were won would tell a friend when to bet."""
        if self.row is None:
            return ""
        deal, days = self.deal, self.streak.current
        lines = [
            f"Fairhand daily deal: {deal.rule_book.title}, {format_date(deal.date, 'j F Y')}",
            f"I scored {self.row.score:,}. {self.place}.",
            f"{days} days in a row." if days > 1 and not deal.has_ended else "",
            origin + (deal.get_absolute_url() if deal.has_ended else page_of(deal.game)),
        ]
        return "\n".join(filter(None, lines))


def outcome_of(user: User, deal: DailyDeal) -> Outcome:
    attempt = tables.attempt_of(user, deal)
    return Outcome(
        deal,
        attempt.match if attempt else None,
        boards.row_of(user, deal) if attempt else None,
        boards.count_players(deal),
        boards.streak_of(user, deal.game),
    )


def page_of(game: str) -> str:
    """The address of today's deal, whichever day that is."""
    return f"{reverse('daily')}?game={game}"
