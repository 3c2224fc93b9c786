import secrets
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import connection, models
from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.core.clock import check_time_zone
from league.core.records import EARLIEST_YEAR
from league.models.tracked import Tracked

FAR_PAST = date(EARLIEST_YEAR, 1, 1)
FAR_FUTURE = date(9000, 1, 1)


def language_choices() -> list[tuple[str, str]]:
    return settings.LANGUAGES


class League(Tracked):
    """The settings of the whole site. There is at most one row, made by the first run."""

    class Readers(models.TextChoices):
        ITS_PEOPLE = "people", _("Only organisers, members and guests with a join code")
        ANYONE = "anyone", _("Anyone who has the address")
        SEARCH_ENGINES = "search", _("Anyone, and search engines may list it")

    class Admission(models.TextChoices):
        LINKS = "links", _("Only by a link from an organiser")
        APPROVAL = "approval", _("They ask, and a moderator approves")
        OPEN = "open", _("Everyone who has the league's link is admitted")

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH, default="Evenside")
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    # Null until an organiser has chosen it, or has opened a public server to everyone.
    private = models.BooleanField(null=True, editable=False)
    indexed = models.BooleanField(default=False, editable=False)  # by search engines
    admission = models.CharField(max_length=10, choices=Admission, default=Admission.LINKS)
    secret = models.CharField(max_length=32, blank=True, editable=False)  # in the league's link
    language = models.CharField(
        _("language of the TV and of messages"),
        max_length=10,
        blank=True,
        choices=language_choices,
        help_text=_("If none is chosen, the TV follows its own browser."),
    )
    confirm_hours = models.PositiveSmallIntegerField(
        _("hours to confirm a result"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_(
            "A result that a member reports outside events counts once an opponent confirms it, "
            "or after this many hours. Leave it empty for results to count at once."
        ),
    )
    wait_minutes = models.PositiveSmallIntegerField(
        _("minutes to wait after a missed match"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_(
            "Someone who misses a ready check, does not turn up or leaves a match cannot queue for "
            "this long. It doubles with each further time in two weeks, up to a day. Leave it "
            "empty to only count them."
        ),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("league")
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_league")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        if self.takes_requests and not self.secret:
            self.secret = secrets.token_urlsafe(16)
        super().save(*args, **options)

    @classmethod
    def load(cls) -> "League":
        return cls.objects.first() or cls()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def is_private(self) -> bool:
        return bool(settings.PUBLIC_URL) if self.private is None else self.private

    @property
    def has_to_choose_readers(self) -> bool:
        return self.private is None and bool(settings.PUBLIC_URL)

    @property
    def readers(self) -> str:
        if self.is_private:
            return self.Readers.ITS_PEOPLE
        is_listed = self.indexed and settings.PUBLIC_URL
        return self.Readers.SEARCH_ENGINES if is_listed else self.Readers.ANYONE

    @readers.setter
    def readers(self, chosen: str) -> None:
        # Being open on a LAN is no consent to being open on the internet, after a move.
        is_open = False if settings.PUBLIC_URL else None
        self.private = True if chosen == self.Readers.ITS_PEOPLE else is_open
        self.indexed = chosen == self.Readers.SEARCH_ENGINES

    @property
    def takes_requests(self) -> bool:
        return self.admission != self.Admission.LINKS

    @property
    def join_path(self) -> str:
        """The league's link. It has the secret only where that admits people."""
        if self.admission == self.Admission.OPEN:
            return reverse("league-link", args=[self.secret])
        return reverse("join-league")

    def lets_ask(self, secret: str) -> bool:
        if self.admission == self.Admission.OPEN:
            return bool(secret) and constant_time_compare(secret, self.secret)
        return self.takes_requests

    def clean(self) -> None:
        check_time_zone(self.time_zone)


class Pulse(models.Model):
    """One row whose version is new after every write: all that an idle screen has to ask for.

    It is random, not counted, so that a restored backup cannot repeat one that a screen has seen.
    """

    version = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.version

    @classmethod
    def read(cls) -> str:
        # Plain SQL, because building the query would be most of the cost of a poll.
        with connection.cursor() as cursor:
            cursor.execute("SELECT version FROM league_pulse")
            row = cursor.fetchone()
        return row[0] if row else "new"

    @classmethod
    def lock_and_bump(cls) -> None:
        """Also locks the row, which makes PostgreSQL take writers in turn, as SQLite does."""
        Pulse.objects.bulk_create(
            [Pulse(pk=1, version=secrets.token_hex(8))],
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["version"],
        )
