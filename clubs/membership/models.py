from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from engine.game import Game
from engine.rules import Rules

LONGEST_NAME = 60
LONGEST_ABOUT = 300


class Club(models.Model):
    id = models.CharField(max_length=12, primary_key=True)
    name = models.CharField(max_length=LONGEST_NAME)
    about = models.CharField(max_length=LONGEST_ABOUT, blank=True)
    author = models.ForeignKey(
        User, models.PROTECT, related_name="+", help_text="Who last wrote `name` or `about`."
    )
    public = models.BooleanField(default=False)
    invite = models.CharField(max_length=12)
    house_rules = models.JSONField(default=dict, help_text="The changed rules, by game.")
    season = models.PositiveSmallIntegerField(default=1)
    founded_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    @property
    def invite_path(self) -> str:
        return f"{self.get_absolute_url()}?invite={self.invite}"

    @property
    def chat_room(self) -> str:
        return f"club:{self.pk}"

    def rules_for(self, game: Game) -> Rules | None:
        saved = self.house_rules.get(game.name)
        return None if saved is None else game.rules(saved)


class Member(models.Model):
    """A user's place in a club. The row stays after a removal, to keep them from joining again."""

    class Role(models.TextChoices):
        ORGANISER = "organiser"
        MEMBER = "member"
        REMOVED = "removed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="club_places")
    role = models.CharField(max_length=9, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="in_a_club_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.club}"
