from django.db import models
from django.utils import timezone

from accounts.models import User


class Message(models.Model):
    room = models.CharField(max_length=48)
    author = models.ForeignKey(User, models.CASCADE, related_name="messages")
    text = models.TextField()
    link = models.CharField(max_length=64, blank=True, help_text="A path, for an invitation.")
    earlier = models.JSONField(default=list, help_text="Texts before edits. For moderators.")
    # Nullable, so that a process that runs older code can still insert rows during an upgrade.
    key = models.CharField(  # noqa: DJ001
        max_length=64, null=True, help_text="From the sender, so that a retry is not posted again."
    )
    sent_at = models.DateTimeField(default=timezone.now)
    deleted = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False, help_text="By a moderator.")

    class Meta:
        indexes = [models.Index(fields=["room", "-id"], name="room_history")]
        constraints = [
            models.UniqueConstraint(
                fields=["author", "room", "key"],
                condition=models.Q(key__isnull=False),
                name="sent_once",
            )
        ]

    def __str__(self) -> str:
        return f"Message {self.pk}"


class Reaction(models.Model):
    message = models.ForeignKey(Message, models.CASCADE, related_name="reactions", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="reactions")
    emoji = models.CharField(max_length=8)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["message", "user", "emoji"], name="reacted_once")
        ]

    def __str__(self) -> str:
        return self.emoji


class Membership(models.Model):
    """One user's settings in one chat room, and how far they have read."""

    user = models.ForeignKey(User, models.CASCADE, related_name="memberships", db_index=False)
    room = models.CharField(max_length=48)
    read_up_to = models.BigIntegerField(default=0)
    muted = models.BooleanField(default=False)
    free_text = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "room"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.room}"
