from datetime import datetime, time, timedelta, tzinfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from league.core import limits
from league.models.games import Game, system_choices
from league.models.league import FAR_FUTURE, FAR_PAST, League
from league.models.matches import Match
from league.models.players import Player
from league.models.tracked import Tracked


class Title(models.TextChoices):
    """In the order of the ranks that win them."""

    CHAMPION = "champion", pgettext_lazy("a season's title", "Champion")
    RUNNER_UP = "runner-up", pgettext_lazy("a season's title", "Runner-up")
    THIRD = "third", pgettext_lazy("a season's title", "Third place")


TITLES = dict(enumerate(Title, 1))  # by rank


class Season(Tracked):
    class Status(models.TextChoices):
        UPCOMING = "upcoming", _("Not started yet")
        RUNNING = "running", _("Under way")
        ENDED = "ended", _("Ended, not final yet")
        FINAL = "final", pgettext_lazy("a season's table that no longer changes", "Final")

    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH, unique=True)
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(
        _("last day"),
        null=True,
        blank=True,
        help_text=_(
            "Leave it empty while it has no end. After this day the tables become final. "
            "Changing the days or the matches to be ranked later has them fixed anew."
        ),
    )
    pull = models.FloatField(
        _("fresh start"),
        default=0,
        validators=[MinValueValidator(0), MaxValueValidator(1)],
        help_text=_(
            "How far ratings move toward the middle when the season starts: "
            "0 leaves them alone, 0.5 is half way and 1 starts everyone afresh."
        ),
    )
    qualify_again = models.BooleanField(
        _("everyone qualifies again"),
        default=False,
        help_text=_(
            "When the season starts, nobody has a division until they have played their game's "
            "“matches before a division” again."
        ),
    )
    least_matches = models.PositiveSmallIntegerField(
        _("matches to be ranked"),
        default=0,
        validators=[MaxValueValidator(limits.MATCHES_TO_BE_RANKED)],
        help_text=_(
            "Whoever plays fewer matches of a game in the season has no rank in its table, "
            "and no title."
        ),
    )
    fixed_at = models.DateTimeField(_("final since"), null=True, editable=False)

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        ordering = ["-first_day"]
        constraints = [
            models.CheckConstraint(
                condition=Q(last_day=None) | Q(last_day__gte=F("first_day")),
                name="season_in_order",
                violation_error_message=_("A season cannot end before it starts."),
            ),
            models.CheckConstraint(
                condition=Q(pull__range=(0, 1)),
                name="season_pull_is_a_share",
                violation_error_message=_("The fresh start must be between 0 and 1."),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def span(self, zone: tzinfo) -> tuple[datetime, datetime]:
        """From the first moment of its first day up to, not including, the day after its last."""
        last_day = min(self.last_day or FAR_FUTURE, FAR_FUTURE)
        return (
            datetime.combine(max(self.first_day, FAR_PAST), time.min, zone),
            datetime.combine(last_day + timedelta(days=1), time.min, zone),
        )

    def has_ended(self, zone: tzinfo) -> bool:
        return timezone.now() >= self.span(zone)[1]

    def status_in(self, zone: tzinfo) -> "Season.Status":
        if self.fixed_at:
            return self.Status.FINAL
        if timezone.now() < self.span(zone)[0]:
            return self.Status.UPCOMING
        return self.Status.ENDED if self.has_ended(zone) else self.Status.RUNNING


class FinalTable(models.Model):
    """One game's table as it was fixed, with the game's settings that give it its meaning."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="tables", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    rating_system = models.CharField(max_length=20, choices=system_choices)
    division_names = models.JSONField()
    placement_matches = models.PositiveSmallIntegerField()
    corrected = models.BooleanField(default=False)  # one of its results, since it was fixed

    class Meta:
        verbose_name = _("final table")
        verbose_name_plural = _("final tables")
        constraints = [models.UniqueConstraint(fields=["season", "game"], name="one_final_table")]

    def __str__(self) -> str:
        return f"{self.season}: {self.game}"


class FinalLine(models.Model):
    """Numbers that were hidden are not stored. After a merge, one player can have two lines."""

    table = models.ForeignKey(FinalTable, models.CASCADE, related_name="lines")
    player = models.ForeignKey(Player, models.CASCADE, related_name="final_lines")
    rank = models.PositiveIntegerField(null=True)
    division = models.PositiveSmallIntegerField(null=True)
    rating = models.IntegerField(null=True)
    uncertainty = models.IntegerField(null=True)
    change = models.IntegerField(null=True)
    wins = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()
    qualifying_matches = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]
        verbose_name = _("line of a final table")
        verbose_name_plural = _("lines of final tables")

    def __str__(self) -> str:
        return str(self.player)


def mark_tables_with(matches: models.QuerySet[Match]) -> None:
    """For an action that changes who played or won them without the match writer."""
    for season in Season.objects.exclude(fixed_at=None):
        start, end = season.span(League.load().zone)
        within = matches.filter(played_at__gte=start, played_at__lt=end)
        season.tables.filter(game__in=within.values("game")).update(corrected=True)
