import secrets
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.core.clock import check_time_zone, party_day
from league.core.names import clean_name
from league.core.refusal import NotAllowed
from league.models.games import Game
from league.models.league import League
from league.models.naming import SLUG_LENGTH, free_slug
from league.models.players import Player

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ3479"  # spells no word, and no two look alike
CODE_LENGTH = 6


def new_join_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Event(models.Model):
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    slug = models.SlugField(max_length=SLUG_LENGTH, unique=True, editable=False)
    time_zone = models.CharField(
        _("time zone"), max_length=64, blank=True, help_text=_("If empty, the league's is used.")
    )
    code = models.CharField(_("join code"), max_length=12, unique=True, default=new_join_code)
    opened_at = models.DateTimeField(_("opened"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True)
    game = models.ForeignKey(
        Game, models.SET_NULL, null=True, blank=True, verbose_name=_("game being played")
    )
    check_in_hours = models.PositiveSmallIntegerField(
        _("hours that a check-in lasts"),
        null=True,
        blank=True,
        help_text=_(
            "For an event that stays open all year: "
            "people count as away this many hours after they last checked in or played."
        ),
    )
    personal_links_only = models.BooleanField(
        _("personal links only"),
        default=False,
        help_text=_(
            "People take a name only through their own sign-in link, "
            "so that nobody can pick another's."
        ),
    )
    repeats = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("same again as"),
        help_text=_("The people and games of that event are offered first."),
    )
    # The party day for which the attendance holds.
    attendance_day = models.DateField(editable=False)

    class Meta:
        ordering = ["-opened_at", "-id"]
        verbose_name = _("event")
        verbose_name_plural = _("events")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        self.name = clean_name(self.name)
        self.time_zone = self.time_zone or League.load().time_zone
        self.attendance_day = self.attendance_day or self.today()
        self.slug = self.slug or free_slug(
            self.name, "event", lambda slug: Event.objects.filter(slug=slug).exists()
        )
        super().save(*args, **options)

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.slug])

    @property
    def is_open(self) -> bool:
        return self.closed_at is None

    def check_open(self) -> None:
        if not self.is_open:
            message = _("%(event)s is closed. An organiser can reopen it.")
            raise NotAllowed(message % {"event": self}, "event")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return party_day(timezone.now(), self.zone)

    def clean(self) -> None:
        clean_name(self.name)
        if self.time_zone:
            check_time_zone(self.time_zone)


class Attendance(models.Model):
    class Status(models.TextChoices):
        HERE = "here", _("Here")
        SKIPPING = "skipping", _("Sit out one game")
        AWAY = "away", _("Back later")
        GONE = "gone", _("Left")

    event = models.ForeignKey(
        Event, models.CASCADE, verbose_name=_("event"), related_name="attendance"
    )
    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="attendance"
    )
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.HERE)
    changed_at = models.DateTimeField(default=timezone.now)
    # True for those whom a new party day set to away, until their status next changes.
    here_yesterday = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("attendance")
        verbose_name_plural = _("attendance")
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="attend_once")]

    def __str__(self) -> str:
        return f"{self.player}, {self.event}"


PRESENT = Attendance.Status.HERE, Attendance.Status.SKIPPING  # in the room, playing or not


class GameChoices(models.Model):
    """What the people at an event have chosen for one game, so that they are asked only once."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="game_choices")
    game = models.ForeignKey(Game, models.CASCADE, related_name="event_choices")
    # The options of the teams page and of a new draft, by the names of their form fields.
    options = models.JSONField(default=dict)
    levels_skipped = models.BooleanField(default=False)
    # The winner of a vote. It is suggested until a match has started on it.
    next_map = models.CharField(max_length=limits.NAME_LENGTH, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "game"], name="choose_once")]

    def __str__(self) -> str:
        return f"{self.game}, {self.event}"
