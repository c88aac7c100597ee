import time
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from common.statements import Argument, Statement
from engine.catalog import VERSIONS, find_game
from engine.game import Game
from table import audience
from table.ring import ring_in_words
from table.state import Status
from table.terms import Absence, Hosting, Reveal, Source, Terms, TimeControl


class MatchQuerySet(models.QuerySet["Match"]):
    def open(self) -> Self:
        return self.filter(ending="")

    def unverified(self) -> Self:
        return self.filter(verdict=Match.Verdict.PENDING)

    def seating(self, user: User) -> Self:
        """Those where the user has a chair, and has not been kicked out of it."""
        return self.filter(seats__user=user, seats__kicked=False)

    def still_playing(self, user: User) -> Self:
        """The open ones where the user has a chair, and has neither resigned nor been kicked."""
        return self.open().filter(seats__user=user, seats__kicked=False, seats__departure="")

    def listed(self) -> Self:
        """Those that profiles show to other people: see `Match.is_listed`."""
        return self.filter(models.Q(rated=True) | models.Q(public=True)).exclude(source=Source.CLUB)

    def with_a_free_chair(self) -> Self:
        """The seeks in which somebody waits for more players."""
        return self.open().filter(seeker_id__isnull=False)

    def with_players(self) -> Self:
        seats = Seat.objects.select_related("user")
        return self.prefetch_related(models.Prefetch("seats", seats))


class Match(models.Model):
    """A room and the match played in it: its terms, and a copy of its state for queries.

    The log is the truth. games.mirror keeps the terms, `master`, and the fields from `status` to
    `finished_at` in step with it. To read or change the table itself, go through the store:

        table = store.load(match.pk)
        store.act(match.pk, partial(playing.resign, player=store.player_of(user)))
    """

    class Verdict(models.TextChoices):
        PENDING = "pending"
        VALID = "valid"
        INVALID = "invalid"

    id = models.CharField(max_length=12, primary_key=True)
    code = models.CharField(max_length=6, blank=True)
    invite = models.CharField(max_length=8, blank=True)
    opener = models.ForeignKey(User, models.PROTECT, related_name="+", null=True)
    # Only a host who keeps the role with or without a seat. See `Table.host_stays`.
    staying_host = models.ForeignKey(User, models.PROTECT, related_name="+", null=True)
    source = models.CharField(max_length=16, default=Source.PRIVATE.value)
    game = models.CharField(max_length=24)
    engine = models.PositiveSmallIntegerField()
    rules = models.JSONField()
    seat_count = models.PositiveSmallIntegerField()
    public = models.BooleanField()
    time_control = models.JSONField(default=dict)
    policies = models.JSONField(default=dict)  # For absence, hosting and revealing seeds.
    rated = models.BooleanField(help_text="As announced at the table. A verdict can undo it.")
    casual = models.BooleanField(default=False)
    is_run = models.BooleanField(default=False, help_text="One person against bots, open-ended.")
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
    seeker_id = models.BigIntegerField(null=True, help_text="The first to wait in this seek.")
    finished_at = models.DateTimeField(null=True)
    listeners = models.TextField(blank=True, default="", db_default="")  # See games.listeners.

    verdict = models.CharField(max_length=8, choices=Verdict, blank=True)
    fault = models.JSONField(null=True)
    voided = models.BooleanField(default=False, help_text="By a moderator.")
    verified_at = models.DateTimeField(null=True)
    finish_number = models.BigIntegerField(null=True, editable=False)  # See games.finished.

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
            models.Index(
                fields=["game", "opened_at"],
                condition=models.Q(seeker_id__isnull=False),
                name="waiting_seeks",
            ),
            models.Index(fields=["finish_number"], name="finish_order"),
            models.Index(
                fields=["finished_at"],
                condition=models.Q(public=True, verdict="valid"),
                name="public_results",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.id])

    @property
    def rule_book(self) -> Game:
        """For pages, which must also list a damaged match whose engine version is unknown."""
        return VERSIONS.get((self.game, self.engine)) or find_game(self.game)

    def terms(self) -> Terms:
        """The reverse of `mirror.columns_of`."""
        game, hosting = find_game(self.game, self.engine), self.policies["hosting"]
        return Terms(
            Source(self.source),
            self.public,
            Absence(**self.policies["absence"]),
            hosting and Hosting(**hosting),
            self.reveal,
            id=self.pk,
            game=game,
            rules=game.rules(self.rules),
            seats=self.seat_count,
            time_control=TimeControl(**self.time_control),
            rated=self.rated,
            is_run=self.is_run,
            opener=self.opener_id,
            opened_at=self.opened_at.timestamp(),
        )

    @property
    def clocked(self) -> bool:
        return bool(self.time_control.get("move"))

    @property
    def is_rematch(self) -> bool:
        return self.source == Source.REMATCH

    @property
    def is_ring(self) -> bool:
        return self.source == Source.RING

    @property
    def offers_a_bots_seat(self) -> bool:
        """For the lobby. A bot may since have been knocked out, which only the log shows."""
        is_seek_in_play = self.source == Source.LOBBY and self.dealt_at and not self.ending
        return bool(is_seek_in_play) and any(seat.bot for seat in self.seats.all())

    @property
    def on_device(self) -> bool:
        return self.source == Source.DEVICE

    @property
    def reveal(self) -> Reveal:
        return Reveal(**self.policies.get("reveal", {}))

    @property
    def may_show_seeds(self) -> bool:
        """False while the table's policy holds back its seeds, and so its record."""
        return self.reveal.allows(time.time())

    @property
    def has_record(self) -> bool:
        return bool(self.ending and self.dealt_at)

    @property
    def is_listed(self) -> bool:
        is_for_all = self.source != Source.CLUB
        return is_for_all and audience.is_listed(rated=self.rated, public=self.public)

    def audience_in_words(self) -> str:
        return audience.audience_in_words(
            self.reveal, rated=self.rated, public=self.public, is_run=self.is_run
        )

    def rules_in_words(self) -> list[str]:
        rules = self.rule_book.rules(self.rules)
        return ring_in_words(rules) if self.is_ring else self.rule_book.rules_in_words(rules)


class Seat(models.Model):
    """Who is in a chair, mirrored from the log so that it can be queried."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.PROTECT, related_name="seats")
    bot = models.CharField(max_length=32, blank=True)
    kicked = models.BooleanField(default=False)
    process = models.CharField(max_length=32, blank=True)
    # These three are set when the match ends, and `departure` also as soon as the player resigns.
    # engine.attendance explains them.
    place = models.PositiveSmallIntegerField(null=True)
    departure = models.CharField(max_length=16, blank=True, db_default="")
    bot_moves = models.PositiveIntegerField(db_default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_to_a_chair")]
        indexes = [
            models.Index(fields=["process"], condition=~models.Q(process=""), name="present_seats"),
            models.Index(fields=["user"], condition=models.Q(place=None), name="unplaced_seats"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.match_id}"


def open_seats() -> models.QuerySet[Seat]:
    """The seats of open matches. Finding one user's takes neither their history nor other rooms."""
    # With a join, a plan that was kept while the site was quiet goes through every open room.
    ending = models.Subquery(Match.objects.filter(pk=models.OuterRef("match")).values("ending"))
    return Seat.objects.alias(ending=ending).filter(place=None, ending="").order_by()


@Statement
def matches_with_id(match_id: Argument) -> models.QuerySet[Match]:
    return Match.objects.filter(pk=match_id)


@Statement
def seats_at(match_id: Argument) -> models.QuerySet[Seat]:
    """With their users."""
    return Seat.objects.filter(match=match_id).select_related("user")


class LogEntry(models.Model):
    """One event at a table: see table.events. `text` can be a secret seed, so never show it."""

    pk = models.CompositePrimaryKey("match", "position")
    # A constraint would be checked for every move, and games.log adds only to a match that exists.
    match = models.ForeignKey(
        Match, models.CASCADE, related_name="log", db_index=False, db_constraint=False
    )
    position = models.IntegerField()
    kind = models.CharField(max_length=8)
    at = models.FloatField(help_text="Unix time.")
    seat = models.SmallIntegerField()
    text = models.TextField(blank=True)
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
        return f"{self.position}: {self.kind}"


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


class WebProcess(models.Model):
    """One web process and its last heartbeat, in Unix time."""

    process = models.CharField(max_length=32, primary_key=True)
    beat_at = models.FloatField()
    up_since = models.FloatField()

    class Meta:
        db_table = "games_pulse"

    def __str__(self) -> str:
        return self.process
