from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from clubs.membership.models import LONGEST_NAME, Club
from engine.catalog import find_game
from engine.game import Game
from engine.rules import Rules
from games.models import Match


class Event(models.Model):
    """A tournament. Change one only inside `locking.locked`."""

    class Format(models.TextChoices):
        ARENA = "arena", "Arena"
        ROUNDS = "rounds", "Rounds"
        FREEZE_OUT = "freeze-out", "Freeze-out"

    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"

    id = models.CharField(max_length=12, primary_key=True)
    name = models.CharField(max_length=LONGEST_NAME)
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="events")
    organiser = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="events_organised", help_text="Or the site."
    )
    game = models.CharField(max_length=24)
    rules = models.JSONField(default=dict)
    format = models.CharField(max_length=10, choices=Format)
    seats = models.PositiveSmallIntegerField(default=2)
    rounds = models.PositiveSmallIntegerField(default=0)
    minutes = models.FloatField(default=0, help_text="Of an arena, or of one level of blinds.")
    final_table = models.BooleanField(default=False)
    casual = models.BooleanField(default=False)
    bots = models.BooleanField(default=False, help_text="Whether bots fill empty seats.")
    starts_at = models.DateTimeField(null=True, help_text="If null, the organiser starts it.")
    zone = models.CharField(max_length=64, default="UTC", help_text="Its weekly time is local.")
    weekly = models.BooleanField(default=False)
    first_week = models.ForeignKey("self", models.PROTECT, null=True, related_name="later_weeks")
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    stage = models.PositiveIntegerField(default=0, help_text="The round, or the level of blinds.")
    ends_at = models.DateTimeField(null=True, help_text="The arena, or the level of blinds.")
    extra = models.PositiveIntegerField(default=0, help_text="Minutes or rounds that were added.")
    paused_at = models.DateTimeField(null=True)
    short_since = models.DateTimeField(null=True, help_text="Of players for the next round.")
    cut_short = models.BooleanField(default=False, help_text="It was ended early, or called off.")
    finished_at = models.DateTimeField(null=True)
    season = models.PositiveSmallIntegerField(null=True, help_text="The one in which it finished.")
    void = models.BooleanField(default=False, help_text="A freeze-out with a void table.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="The director's next step.")
    version = models.PositiveIntegerField(default=0, help_text="It rises with each change.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @property
    def rule_book(self) -> Game:
        return find_game(self.game)

    @property
    def all_rules(self) -> Rules:
        return self.rule_book.rules(self.rules)

    @property
    def is_freeze_out(self) -> bool:
        return self.format == self.Format.FREEZE_OUT

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_daily(self) -> bool:
        return self.organiser_id is None

    @property
    def series(self) -> str:
        """The id that all the weeks of a weekly event share."""
        return self.first_week_id or self.pk

    @property
    def period(self) -> timedelta:
        return timedelta(minutes=self.minutes)

    @property
    def all_rounds(self) -> int:
        return self.rounds + self.extra

    @property
    def local_start(self) -> datetime | None:
        return self.starts_at and self.starts_at.astimezone(ZoneInfo(self.zone))

    def touch(self) -> None:
        """Notes a change that open pages should show."""
        self.version += 1


class Entrant(models.Model):
    """A player in an event. The fields from `points` on are worked out from their `sittings`."""

    class State(models.TextChoices):
        PLAYING = "playing"
        ABSENT = "absent"
        """They missed a table. In a freeze-out they are still dealt in."""
        LEFT = "left"
        REMOVED = "removed"

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="entries")
    state = models.CharField(max_length=8, choices=State, default=State.PLAYING)
    joined_at = models.DateTimeField(default=timezone.now)
    pairing = models.ForeignKey(
        "Pairing", models.SET_NULL, null=True, related_name="+", help_text="Their table now."
    )
    free_since = models.DateTimeField(default=timezone.now)
    last_opponent = models.BigIntegerField(null=True, help_text="In an arena: an entrant's id.")
    last_table = models.BigIntegerField(default=0, help_text="In a freeze-out: a pairing's id.")
    position = models.PositiveSmallIntegerField(default=0, help_text="From that table's button.")

    points = models.FloatField(default=0)
    sheet = models.JSONField(default=list, help_text="The points of each table, in order.")
    played = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    opposition = models.FloatField(default=0, help_text="Their opponents' mean points.")
    final_place = models.PositiveSmallIntegerField(null=True, help_text="At the final table.")
    chips = models.BigIntegerField(default=0)
    out_at = models.FloatField(null=True, help_text="Of a freeze-out, in Unix time.")
    out_with = models.BigIntegerField(default=0, help_text="Their chips before that last hand.")
    place = models.PositiveSmallIntegerField(null=True, help_text="Once the event has finished.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="entered_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.event}"

    @property
    def is_bot(self) -> bool:
        return self.user.kind == User.Kind.BOT

    @property
    def has_gone(self) -> bool:
        return self.state in (self.State.LEFT, self.State.REMOVED)


class Pairing(models.Model):
    """One table of an event. It is planned, then gets its match, and is settled after the verdict.

    A bye is a pairing of one player that is settled with no match.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="pairings", db_index=False)
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="pairing")
    stage = models.PositiveIntegerField(default=0)
    is_final = models.BooleanField(default=False)
    closing = models.BooleanField(default=False, help_text="It is to end after the hand in play.")
    read_to = models.IntegerField(default=0, help_text="How much of a freeze-out's log is read.")
    settled = models.BooleanField(default=False)
    counts = models.BooleanField(default=False, help_text="It is a bye, or valid and not void.")

    class Meta:
        indexes = [models.Index(fields=["event", "settled"], name="tables_of_an_event")]

    def __str__(self) -> str:
        return f"Table {self.pk} of {self.event_id}"


class Sitting(models.Model):
    """One entrant's seat in a pairing. Bots that only fill a table take the seats after these."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="sittings", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="sittings")
    seat = models.PositiveSmallIntegerField()
    stack = models.BigIntegerField(default=0, help_text="The chips brought to a freeze-out table.")
    place = models.PositiveSmallIntegerField(null=True)
    points = models.FloatField(default=0, help_text="Before any doubling for a streak.")
    won = models.BooleanField(default=False)

    class Meta:
        ordering = ["pairing_id", "seat"]
        constraints = [models.UniqueConstraint(fields=["pairing", "seat"], name="one_to_a_seat")]

    def __str__(self) -> str:
        return f"Seat {self.seat} at table {self.pairing_id}"
