from datetime import UTC, date, datetime, time, timedelta
from typing import Self

from django.db import models
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from engine.catalog import find_game
from engine.game import Game
from games.models import Match
from table.events import Ending

ONE_DAY = timedelta(days=1)


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


class DailyDeal(models.Model):
    """One game's deal for one day.

    It stores its own rules and bots, so a new release changes neither a day that has been
    published nor the archive.
    """

    game = models.CharField(max_length=24)
    date = models.DateField()
    engine = models.PositiveSmallIntegerField()
    rules = models.JSONField()
    bots = models.JSONField(help_text="Their labels, from seat 1.")
    master = models.CharField(max_length=64, help_text="Secret until the day ends.")
    commitment = models.CharField(max_length=64, db_index=True)
    published_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["game", "date"], name="one_deal_a_day")]

    def __str__(self) -> str:
        return f"{self.game} on {self.date}"

    def get_absolute_url(self) -> str:
        return f"{reverse('daily')}?game={self.game}&date={self.date}"

    @property
    def rule_book(self) -> Game:
        return find_game(self.game, self.engine)

    @property
    def has_ended(self) -> bool:
        return timezone.now() >= self.ends_at

    @property
    def shown_master(self) -> str | None:
        """Pages and routes read this, and never `master`."""
        return self.master if self.has_ended else None

    @property
    def published_in_advance(self) -> bool:
        """False on a site's first day, and after it has been down for all of the day before."""
        return self.published_at < start_of(self.date)

    @property
    def is_starter(self) -> bool:
        """Whether it was made to fill a new site's archive, after its day had ended."""
        return self.published_at >= self.ends_at


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def counted(self) -> Self:
        """Those played to the end before the seed came out, verified, and not void.

        This reads each match as it is now, so a verdict or a void shows at once.
        """
        return self.filter(
            match__ending=Ending.TARGET.value,
            match__finished_at__lt=F("deal__ends_at"),
            match__verdict=Match.Verdict.VALID,
            match__voided=False,
        )

    def listed(self) -> Self:
        """Those that boards show. A ban hides a player's results for as long as it lasts."""
        in_use = self.counted().filter(user__is_active=True)
        return in_use.exclude(user__banned_until__gt=timezone.now())


class Attempt(models.Model):
    """A player's one try at a daily deal. Practice has no such row, so it never counts."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="attempts", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="daily_attempts")
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")

    objects = AttemptQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["deal", "user"], name="one_try_a_day")]

    def __str__(self) -> str:
        return f"{self.user} at {self.deal}"
