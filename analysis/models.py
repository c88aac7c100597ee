from django.db import models

from games.models import Match


class Job(models.Model):
    """Something that a worker computes once, when somebody first asks for it.

    `jobs.ask(Review, address, match=match)` returns the row at once. Its `result` is None until
    a worker has filled it in.
    """

    asked_at = models.DateTimeField(db_index=True)
    started_at = models.DateTimeField(null=True)
    result = models.JSONField(null=True)

    class Meta:
        abstract = True


class Review(Job):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)

    def __str__(self) -> str:
        return f"Review of {self.pk}"


class Comparison(Job):
    """A simulation of one bot against copies of a rival. The form offers few choices, so the table
    stays small and needs no clearing."""

    game = models.CharField(max_length=32)
    bot = models.CharField(max_length=32)
    rival = models.CharField(max_length=32)
    seats = models.PositiveSmallIntegerField()
    rule = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "bot", "rival", "seats", "rule"], name="one_of_each_comparison"
            )
        ]

    def __str__(self) -> str:
        return f"{self.bot} against {self.rival}"
