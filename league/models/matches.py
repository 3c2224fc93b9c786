from datetime import UTC, datetime
from typing import Any, ClassVar

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.core.records import CLEAR, EVEN, ONE_SIDED
from league.models.events import Event
from league.models.fields import StatsField
from league.models.games import Game
from league.models.imports import ImportBatch
from league.models.players import Player
from league.models.tracked import Tracked, TrackedQuerySet

# Stands for "no date" and sorts before every real time. SQLite and PostgreSQL sort NULL apart.
UNDATED = datetime(1900, 1, 1, tzinfo=UTC)

# Matches that move ratings, and matches that count in statistics.
RATED = Q(status="finished", rated=True)
PLAYED = Q(status="finished", assumed=False)
# A result has been reported, and counts for nothing until it is confirmed.
UNCONFIRMED = ("waiting", "disputed")
REPORTED = ("finished", *UNCONFIRMED)


# A large import stores its matches a few at a time under this status, and then shows all at once.
HIDDEN = "hidden"


class VisibleMatches(models.Manager.from_queryset(TrackedQuerySet)):  # type: ignore[misc]
    def get_queryset(self) -> Any:
        return super().get_queryset().exclude(status=HIDDEN)


class Match(Tracked):
    class Status(models.TextChoices):
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")
        ABANDONED = "abandoned", _("Abandoned")
        WAITING = "waiting", _("Waiting to be confirmed")
        DISPUTED = "disputed", _("Disputed")

    MARGINS = [
        (EVEN, _("Even")),
        (CLEAR, pgettext_lazy("a clear win, between even and one-sided", "Clear")),
        (ONE_SIDED, _("One-sided")),
    ]

    game = models.ForeignKey(
        Game, models.PROTECT, verbose_name=_("game"), related_name="matches", db_index=False
    )
    event = models.ForeignKey(
        Event,
        models.PROTECT,
        verbose_name=_("event"),
        null=True,
        blank=True,
        related_name="matches",
        db_index=False,
    )
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.FINISHED)
    played_at = models.DateTimeField(_("time"), default=timezone.now)
    reported_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Started on the site rather than entered afterwards: undoing its result lets it play on.
    started = models.BooleanField(default=False, editable=False)
    # A few people's own match at an event, which leaves the room's turns and voted map alone.
    side_table = models.BooleanField(default=False, editable=False)
    # An organiser has corrected or cancelled the result, or an opponent has confirmed it.
    # Either closes it to everyone but organisers.
    ruled = models.BooleanField(default=False, editable=False)
    rated = models.BooleanField(
        _("counts for ratings"), default=True, help_text=_("Turn off for a friendly.")
    )
    assumed = models.BooleanField(
        _("never played"),
        default=False,
        help_text=_("It says who would win, and only informs the ratings."),
    )
    margin = models.CharField(_("how it felt"), max_length=10, choices=MARGINS, blank=True)
    win_probability = models.FloatField(_("winners' chance"), null=True, blank=True)
    map = models.CharField(_("map"), max_length=limits.NAME_LENGTH, blank=True)
    note = models.TextField(_("note"), max_length=limits.NOTE_LENGTH, blank=True)

    idempotency_key = models.CharField(
        max_length=limits.KEY_LENGTH, null=True, blank=True, unique=True, editable=False
    )
    batch = models.ForeignKey(
        ImportBatch, models.SET_NULL, null=True, editable=False, related_name="matches"
    )
    fingerprint = models.CharField(max_length=64, blank=True, editable=False)

    objects: ClassVar[Any] = VisibleMatches()

    class Meta:
        ordering = ["played_at", "id"]
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(fields=["game", "played_at", "id"]),
            models.Index(fields=["event", "played_at", "id"]),
            models.Index(fields=["event", "reported_at"]),
            models.Index(fields=["played_at", "id"]),
            models.Index(fields=["event"], condition=Q(status="playing"), name="running_matches"),
            models.Index(
                fields=["reported_at"], condition=Q(status="waiting"), name="waiting_matches"
            ),
        ]

    def __str__(self) -> str:
        return gettext("Match %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def dated_at(self) -> datetime | None:
        return None if self.played_at == UNDATED else self.played_at


class Side(Tracked):
    match = models.ForeignKey(Match, models.CASCADE, related_name="sides", db_index=False)
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    score = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["match", "position"], name="one_side_per_position")
        ]

    def __str__(self) -> str:
        return self.name or gettext("Side %(number)d") % {"number": self.position + 1}


class Seat(Tracked):
    # Repeats the side's match, so that the database can hold a player to one seat in it.
    match = models.ForeignKey(
        Match, models.CASCADE, related_name="seats", editable=False, db_index=False
    )
    side = models.ForeignKey(Side, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    order = models.PositiveSmallIntegerField(default=0, editable=False)  # within the side
    score = models.FloatField(null=True, blank=True)
    best = models.BooleanField(default=False)
    played_as = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    handicap = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    position = models.CharField(max_length=limits.NAME_LENGTH, blank=True)  # such as keeper
    stats = StatsField(default=tuple, blank=True)

    class Meta:
        ordering = ["order", "id"]
        constraints = [
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_per_match")
        ]

    def __str__(self) -> str:
        return str(self.player)

    def save(self, *args: Any, **options: Any) -> None:
        self.match_id = self.side.match_id
        super().save(*args, **options)
