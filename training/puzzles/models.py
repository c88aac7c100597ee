from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from analysis.models import Job
from games.models import Match
from lab.puzzles.puzzle import Puzzle

FIRST_RATING = 1200


class PuzzleRating(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_ratings", db_index=False)
    game = models.CharField(max_length=24)
    rating = models.FloatField(default=FIRST_RATING)
    tries = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_puzzle_rating")]

    def __str__(self) -> str:
        return f"{self.rating:.0f} at {self.game}"


class FirstTry(models.Model):
    """A player's first move at a puzzle. Later ones are answered, and not stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_tries", db_index=False)
    puzzle = models.CharField(max_length=16)
    game = models.CharField(max_length=24)
    move = models.CharField(max_length=32)
    right = models.BooleanField()
    change = models.FloatField(null=True, help_text="To the rating. An own puzzle makes none.")
    tried_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_first_try")]

    def __str__(self) -> str:
        return f"{self.move} at {self.puzzle}"


class Difficulty(models.Model):
    """How far people's tries have moved a shipped puzzle from its estimated rating."""

    puzzle = models.CharField(max_length=16, primary_key=True)
    shift = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"{self.shift:+.0f} for {self.puzzle}"


class OwnPuzzle(models.Model):
    """A slip from a player's own match. Nobody else may see it."""

    id = models.CharField(max_length=16, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="own_puzzles")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    move = models.PositiveIntegerField(help_text="The slip's place in the record's actions.")
    game = models.CharField(max_length=24)
    stored = models.JSONField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-made_at", "move"]
        constraints = [models.UniqueConstraint(fields=["match", "move"], name="one_to_a_slip")]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.id])

    def puzzle(self) -> Puzzle:
        return Puzzle(**self.stored | {"id": self.id})


class SlipSearch(Job):
    """The making of own puzzles from one reviewed match, for all its players."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Puzzles from {self.pk}"
