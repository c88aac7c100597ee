from django.db import models

from accounts.models import User
from engine.catalog import find_game
from engine.game import Game
from games.models import Match
from lab.ladder.rating import ESTABLISHED_AFTER, NEWCOMER


class Entry(models.Model):
    """One judged ladder match in its player's ledger.

    It stores what the match was worth when it was played, so a new round robin changes no old
    result. `ledger.rebuild` recomputes the last three fields.
    """

    match = models.OneToOneField(
        Match, models.CASCADE, primary_key=True, related_name="ladder_entry"
    )
    user = models.ForeignKey(User, models.PROTECT, related_name="ladder_entries", db_index=False)
    game = models.CharField(max_length=24)
    number = models.PositiveIntegerField(help_text="In the order played, for this user and game.")
    bot = models.CharField(max_length=32)
    counts = models.BooleanField(default=False, help_text="Not if the match is void or invalid.")
    won = models.BooleanField(default=False)
    performance = models.FloatField(null=True, help_text="None if the player left.")
    noise = models.FloatField(null=True, help_text="None until the match first counts.")

    change = models.FloatField(default=0)
    rating_after = models.FloatField(default=NEWCOMER.rating)
    deviation_after = models.FloatField(default=NEWCOMER.deviation)

    class Meta:
        default_permissions = ()
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "number"], name="ladder_ledger_order")
        ]

    def __str__(self) -> str:
        return f"Ladder match {self.number} of {self.user} in {self.game}"

    @property
    def bot_name(self) -> str:
        return self.bot.partition("@")[0]


class LadderRating(models.Model):
    """Where a player's ledger for one game ends. There is no row until a match counts."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ladder_ratings", db_index=False)
    game = models.CharField(max_length=24)
    rating = models.FloatField()
    deviation = models.FloatField()
    matches = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    provisional = models.BooleanField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_ladder_rating")]
        indexes = [
            models.Index(fields=["game", "provisional", "-rating", "user"], name="ladder_order")
        ]

    def __str__(self) -> str:
        return f"{self.user} on the ladder of {self.game}: {self.rating:.0f}"

    @property
    def rule_book(self) -> Game:
        return find_game(self.game)

    @property
    def matches_to_go(self) -> int:
        """Until the rating is no longer provisional."""
        return max(0, ESTABLISHED_AFTER - self.matches)
