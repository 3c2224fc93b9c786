"""Everything here is derived from the matches, and can be rebuilt at any time."""

from datetime import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Event, Game, Match, Player
from league.models.tournaments import Tournament
from ratings.engine.divisions import shown


class Progress(models.Model):
    """How far a game's ratings have followed its matches."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="progress")
    stale = models.BooleanField(default=False)
    # New with every mark and every replay, so that one can tell whether the game has changed.
    revision = models.CharField(max_length=16)
    # A hash of the engine's version and of every setting that ratings depend on.
    fingerprint = models.CharField(max_length=64)
    # How many seasons had begun at the last replay. The next one's start calls for another.
    seasons_begun = models.PositiveIntegerField(default=0)
    # When the worker takes the game up, if it is still stale.
    due_at = models.DateTimeField(default=timezone.now)
    # The earliest match that has changed under a running replay. What it did before still holds.
    changed_time = models.DateTimeField(null=True)
    changed_match = models.BigIntegerField(null=True)
    # Why the last replay failed, and how many have in a row.
    failure = models.TextField(blank=True)
    failures = models.PositiveIntegerField(default=0)
    insights = models.JSONField(default=list)

    def __str__(self) -> str:
        return _("Ratings of %(game)s") % {"game": self.game}

    def has_changed_by(self, place: tuple[datetime, int]) -> bool:
        return self.changed_time is not None and (self.changed_time, self.changed_match) <= place


class PublishedState(models.Model):
    """What the last whole replay ended with. Forecasts use it until the next one replaces it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    # The game's own may have changed since.
    rating_system = models.CharField(max_length=20)
    rating_settings = models.JSONField()
    state_version = models.PositiveSmallIntegerField()
    state = models.BinaryField()

    def __str__(self) -> str:
        return _("Ratings of %(game)s") % {"game": self.game}


class Checkpoint(models.Model):
    """The saved state after a game's first `position` rated matches. It names the last one."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    played_at = models.DateTimeField()
    match_id = models.BigIntegerField()
    state = models.BinaryField()

    def __str__(self) -> str:
        return _("%(game)s after %(position)s matches") % {
            "game": self.game,
            "position": self.position,
        }


class Rating(models.Model):
    """Where a player stands now. Assumed matches alone give a row with no `matches`."""

    game = models.ForeignKey(
        Game,
        models.CASCADE,
        related_name="ratings",
        db_index=False,
        verbose_name=gettext_lazy("game"),
    )
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="ratings", verbose_name=gettext_lazy("player")
    )
    rating = models.FloatField()
    uncertainty = models.FloatField()
    division = models.PositiveSmallIntegerField(null=True)  # 0 is the lowest
    steps = models.PositiveIntegerField()  # the `step` of their latest snapshot
    matches = models.PositiveIntegerField(verbose_name=gettext_lazy("matches"))
    wins = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()
    earlier_matches = models.PositiveIntegerField(default=0)  # that count toward no division
    peak = models.FloatField(null=True)
    last_played_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = gettext_lazy("rating")
        verbose_name_plural = gettext_lazy("ratings")
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_rating")]

    def __str__(self) -> str:
        return _("%(player)s in %(game)s") % {"player": self.player, "game": self.game}

    @property
    def provisional(self) -> bool:
        return self.division is None


class RatingSnapshot(models.Model):
    """One player before and after one rated match. `ratings.engine.state.Move` has the fields."""

    game = models.ForeignKey(
        Game, models.CASCADE, related_name="+", db_index=False, verbose_name=gettext_lazy("game")
    )
    match = models.ForeignKey(
        Match, models.CASCADE, related_name="snapshots", verbose_name=gettext_lazy("match")
    )
    position = models.PositiveIntegerField()  # of the match in the game's history, from 1
    played_at = models.DateTimeField(verbose_name=gettext_lazy("time"))
    player = models.ForeignKey(
        Player,
        models.CASCADE,
        related_name="snapshots",
        db_index=False,
        verbose_name=gettext_lazy("player"),
    )
    step = models.PositiveIntegerField()
    outcome = models.CharField(max_length=4, blank=True)
    score = models.FloatField()
    expected = models.FloatField()
    win_chance = models.FloatField()
    rating_before = models.FloatField()
    rating_after = models.FloatField()
    uncertainty_before = models.FloatField()
    uncertainty_after = models.FloatField()
    division_before = models.PositiveSmallIntegerField(null=True)
    division_after = models.PositiveSmallIntegerField(null=True)
    wins = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()
    earlier_matches = models.PositiveIntegerField(default=0)
    from_margin = models.FloatField(default=0)
    from_numbers = models.FloatField(default=0)
    from_star = models.FloatField(default=0)
    from_newcomer = models.FloatField(default=0)
    from_catching_up = models.FloatField(default=0)

    class Meta:
        verbose_name = gettext_lazy("change of a rating")
        verbose_name_plural = gettext_lazy("changes of ratings")
        indexes = [
            models.Index(fields=["game", "position"]),
            models.Index(fields=["player", "game", "step"]),
            models.Index(fields=["player", "game", "played_at", "step"]),
        ]

    def __str__(self) -> str:
        return _("%(player)s in match %(match_id)s") % {
            "player": self.player,
            "match_id": self.match_id,
        }

    @property
    def qualifying_matches(self) -> int:
        return self.wins + self.draws + self.losses - self.earlier_matches

    @property
    def change(self) -> int:
        """Between the shown numbers, so that the page adds up."""
        return shown(self.rating_after) - shown(self.rating_before)


class Prizegiving(models.Model):
    """The trophies of one closed event or one tournament, as the worker last counted them."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="prizegivings")
    tournament = models.OneToOneField(
        Tournament, models.CASCADE, null=True, related_name="prizegiving"
    )
    at = models.DateTimeField()
    stale = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["event"], condition=models.Q(tournament=None), name="one_prizegiving"
            )
        ]

    def __str__(self) -> str:
        return str(self.tournament or self.event)

    def get_absolute_url(self) -> str:
        if self.tournament_id:
            return reverse("tournament", args=[self.event.slug, self.tournament_id])
        return self.event.get_absolute_url()


class Trophy(models.Model):
    class Kind(models.TextChoices):
        EVENT = "event"
        TOURNAMENT = "tournament"
        GAME = "game"
        SCORER = "scorer"
        BEST_PLAYER = "best-player"
        IMPROVED = "improved"
        DUO = "duo"
        UPSET = "upset"
        STREAK = "streak"
        MOST_MATCHES = "most-matches"

    prizegiving = models.ForeignKey(Prizegiving, models.CASCADE, related_name="trophies")
    player = models.ForeignKey(Player, models.CASCADE, related_name="trophies")
    kind = models.CharField(max_length=12, choices=Kind)
    place = models.PositiveSmallIntegerField(null=True)  # on a podium; an award has none
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.player}, {self.prizegiving}"
