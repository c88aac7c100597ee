import time
from typing import Self

from django.db import models

from accounts.models import User
from games.models import Match


class Measurement(models.Model):
    """The job of working out one match's figures."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    due_at = models.DateTimeField(null=True, help_text="None once it is done.")
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="unmeasured"
            )
        ]

    def __str__(self) -> str:
        return f"Measurement of {self.pk}"


class FiguresQuerySet(models.QuerySet["Figures"]):
    def shown(self) -> Self:
        """Leaves out a match whose cards are still held back, since its luck would hint at them."""
        return self.filter(hidden_until__lte=time.time())

    def counted(self) -> Self:
        return self.filter(match__verdict=Match.Verdict.VALID, match__voided=False)


class Figures(models.Model):
    """One seat in one match. `lab.luck.Result` and `lab.best_moves.Tally` explain the fields."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="figures", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.PROTECT, related_name="figures", db_index=False)
    game = models.CharField(max_length=24)
    finished_at = models.DateTimeField()
    hidden_until = models.FloatField(help_text="Unix time.")
    big_blind = models.BigIntegerField(null=True, help_text="At the start, in a game with blinds.")

    hands = models.PositiveIntegerField()
    weighed_hands = models.PositiveIntegerField()
    cut_short = models.BooleanField()
    margin = models.FloatField()
    luck = models.FloatField()
    luck_variance = models.FloatField()
    win = models.FloatField()
    win_luck = models.FloatField()

    decisions = models.PositiveIntegerField()
    best_moves = models.PositiveIntegerField()
    hard_decisions = models.PositiveIntegerField()
    hard_best_moves = models.PositiveIntegerField()

    objects = FiguresQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        verbose_name_plural = "figures"
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="measured_once")]
        indexes = [models.Index(fields=["user", "game", "finished_at"], name="figures_of_a_user")]

    def __str__(self) -> str:
        return f"Seat {self.seat} of {self.match_id}"

    @property
    def adjusted_margin(self) -> float:
        return self.margin - self.luck

    @property
    def adjusted_win(self) -> float:
        return self.win - self.win_luck
