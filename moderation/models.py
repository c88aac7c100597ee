import re

from django.db import models
from django.utils import timezone

from accounts import sanctions
from accounts.models import User
from chat.models import Message
from games.models import Match

MENTION = re.compile(r"<user (\d+)>")


class Report(models.Model):
    """One case in the moderators' queue."""

    class Kind(models.TextChoices):
        PERSON = "person"
        MESSAGE = "message"
        MATCH = "match"
        SIGNAL = "signal"
        APPEAL = "appeal"

    kind = models.CharField(max_length=8, choices=Kind)
    subject = models.ForeignKey(User, models.PROTECT, related_name="reports_against")
    reporter = models.ForeignKey(User, models.PROTECT, null=True, related_name="reports_made")
    text = models.TextField()
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="+")
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    appealed = models.OneToOneField("Action", models.PROTECT, null=True, related_name="appeal")
    chat = models.JSONField(default=list, help_text="A copy, so that it outlasts its authors.")
    quoted = models.ManyToManyField(User, related_name="reports_quoting", help_text="In the chat.")
    made_at = models.DateTimeField(default=timezone.now)
    is_open = models.BooleanField(default=True, db_index=True)

    class Meta:
        default_permissions = ("view",)
        permissions = [("moderate", "Can act on reports")]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def wording(self) -> str:
        """The text to show. Automatic reports store user ids, which become current names here."""
        if self.reporter_id:
            return self.text or "(These words were deleted with their author's account.)"
        return MENTION.sub(lambda found: _name_of(int(found[1])), self.text)


def mention(user: User) -> str:
    return f"<user {user.pk}>"


def _name_of(user_id: int) -> str:
    return User.objects.filter(pk=user_id).values_list("name", flat=True).first() or "somebody"


class Action(models.Model):
    """One entry in the audit log. Database triggers refuse to change or delete a row.

    An undo is therefore a second row: `Action(kind="undo", undoes=mute)` lifts a mute, and from
    then on `mute.stands` is false.
    """

    class Kind(models.TextChoices):
        WARN = "warn", "Warning"
        MUTE = "mute", "Mute"
        BAR = "bar", "Bar from rated play"
        BAN = "ban", "Ban"
        TIME_OUT = "time_out", "Time-out from matchmaking"
        RENAME = "rename", "Rename"
        HIDE = "hide", "Hide the message"
        REMOVE_SCORE = "remove_score", "Remove the score"
        VOID = "void", "Void the match"
        REFUND = "refund", "Refund every opponent"
        CLOSE = "close", "Close the report"
        UNDO = "undo", "Undo"

    kind = models.CharField(max_length=16, choices=Kind)
    subject = models.ForeignKey(User, models.PROTECT, related_name="actions_against")
    moderator = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="None for the site itself."
    )
    reason = models.TextField()
    until = models.DateTimeField(null=True)
    report = models.ForeignKey(Report, models.PROTECT, null=True, related_name="actions")
    detail = models.JSONField(default=dict, help_text="What an undo needs.")
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")
    taken_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ("view",)
        ordering = ["-pk"]
        verbose_name = "audit entry"
        verbose_name_plural = "audit log"

    def __str__(self) -> str:
        if self.undoes:
            return f"Undone: {self.undoes}"
        length = f" {sanctions.how_long(self.until)}" if self.until else ""
        return self.get_kind_display() + length

    @property
    def stands(self) -> bool:
        return self.kind != self.Kind.UNDO and not hasattr(self, "undone_by")


class Refund(models.Model):
    """Tells a player that an action against somebody else has moved their rating."""

    user = models.ForeignKey(User, models.CASCADE, related_name="refunds")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    change = models.FloatField()
    taken_back = models.BooleanField(help_text="The action was undone, and the match counts again.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.change:+.1f} to {self.user}"


class Conduct(models.Model):
    """How one person behaved in one public or rated match. moderation.fair_play writes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="conduct")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    public = models.BooleanField()
    left = models.BooleanField(help_text="Went away or stalled, without resigning.")
    resigned_at_once = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="judged_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.match_id}"
