from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from engine.catalog import find_game
from engine.game import Game
from table import audience
from table.state import Status


class MatchQuerySet(models.QuerySet["Match"]):
    def open(self) -> Self:
        return self.filter(ending="")

    def unverified(self) -> Self:
        return self.filter(verdict=Match.Verdict.PENDING)

    def seating(self, user: User) -> Self:
        """Those where the user has a chair, and has not been kicked out of it."""
        return self.filter(seats__user=user, seats__kicked=False)

    def listed(self) -> Self:
        """Those that profiles show to other people: see `Match.is_listed`."""
        return self.filter(models.Q(rated=True) | models.Q(public=True))

    def with_one_chair_taken(self) -> Self:
        return self.alias(taken=models.Count("seats")).filter(taken=1)

    def with_players(self) -> Self:
        seats = Seat.objects.select_related("user")
        return self.prefetch_related(models.Prefetch("seats", seats))


class Match(models.Model):
    """A room and the match played in it. From `status` to `finished_at` it mirrors the log."""

    class Verdict(models.TextChoices):
        PENDING = "pending"
        VALID = "valid"
        INVALID = "invalid"

    id = models.CharField(max_length=12, primary_key=True)
    code = models.CharField(max_length=4, blank=True)
    invite = models.CharField(max_length=8, blank=True)
    opener = models.ForeignKey(User, models.PROTECT, related_name="+")
    game = models.CharField(max_length=24)
    engine = models.PositiveSmallIntegerField()
    rules = models.JSONField()
    seat_count = models.PositiveSmallIntegerField()
    public = models.BooleanField()
    clocked = models.BooleanField()
    rated = models.BooleanField(help_text="As announced at the table. A verdict can undo it.")
    casual = models.BooleanField(default=False)
    is_rematch = models.BooleanField(default=False)
    is_run = models.BooleanField(default=False, help_text="One person against bots, open-ended.")
    on_device = models.BooleanField(default=False, help_text="Played elsewhere, and submitted.")
    claimed_score = models.BigIntegerField(null=True)
    opened_at = models.DateTimeField(default=timezone.now)
    master = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64)

    status = models.CharField(max_length=8, default=Status.WAITING.value)
    position = models.IntegerField(default=0)
    due_at = models.FloatField(null=True, help_text="Unix time.")
    scores = models.JSONField(null=True)
    ending = models.CharField(max_length=16, blank=True)
    dealt_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    verdict = models.CharField(max_length=8, choices=Verdict, blank=True)
    fault = models.JSONField(null=True)
    voided = models.BooleanField(default=False, help_text="By a moderator.")
    verified_at = models.DateTimeField(null=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(
                fields=["code"], condition=~models.Q(code=""), name="codes_are_unique"
            ),
            models.UniqueConstraint(
                fields=["invite"], condition=~models.Q(invite=""), name="invites_are_unique"
            ),
        ]
        # None of these names `status`, `position` or `due_at`, so a move updates no index.
        indexes = [
            models.Index(
                fields=["public", "opened_at"], condition=models.Q(ending=""), name="open_rooms"
            ),
            models.Index(
                fields=["finished_at"], condition=models.Q(verdict="pending"), name="unverified"
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.id])

    @property
    def rule_book(self) -> Game:
        return find_game(self.game)

    @property
    def has_record(self) -> bool:
        return bool(self.ending and self.dealt_at)

    @property
    def is_listed(self) -> bool:
        return audience.is_listed(rated=self.rated, public=self.public)

    def audience_in_words(self) -> str:
        return audience.audience_in_words(rated=self.rated, public=self.public, is_run=self.is_run)

    def rules_in_words(self) -> list[str]:
        return self.rule_book.rules_in_words(self.rule_book.rules(self.rules))


class Seat(models.Model):
    """Who is in a chair, mirrored from the log so that it can be queried."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.PROTECT, related_name="seats")
    bot = models.CharField(max_length=32, blank=True)
    kicked = models.BooleanField(default=False)
    process = models.CharField(max_length=32, blank=True)
    # These three are set when the match ends. engine.attendance explains them.
    place = models.PositiveSmallIntegerField(null=True)
    departure = models.CharField(max_length=16, blank=True, db_default="")
    bot_moves = models.PositiveIntegerField(db_default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_to_a_chair")]
        indexes = [
            models.Index(fields=["process"], condition=~models.Q(process=""), name="present_seats")
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.match_id}"


class LogEntry(models.Model):
    """One event at a table: see table.events."""

    pk = models.CompositePrimaryKey("match", "position")
    # No constraint, which would be checked for every move: games.log adds only to a match it found.
    match = models.ForeignKey(
        Match, models.CASCADE, related_name="log", db_index=False, db_constraint=False
    )
    position = models.IntegerField()
    kind = models.CharField(max_length=8)
    at = models.FloatField(help_text="Unix time.")
    seat = models.SmallIntegerField()
    text = models.CharField(max_length=64, blank=True)
    user_id = models.BigIntegerField(null=True)

    class Meta:
        ordering = ["position"]
        verbose_name_plural = "log entries"
        indexes = [
            models.Index(
                fields=["user_id"],
                condition=models.Q(user_id__isnull=False),
                name="entries_of_a_user",
            )
        ]

    def __str__(self) -> str:
        return f"{self.position}: {self.kind} {self.text}"


class Delivery(models.Model):
    """A fact about a match that one follower has yet to handle: see games.facts."""

    follower = models.CharField(max_length=64)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"match {self.match_id} to {self.follower}"


class Pulse(models.Model):
    """The heartbeat of one web process, in Unix time."""

    process = models.CharField(max_length=32, primary_key=True)
    beat_at = models.FloatField()
    up_since = models.FloatField()

    def __str__(self) -> str:
        return self.process
