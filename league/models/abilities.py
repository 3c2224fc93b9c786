"""What the group has said of a player in a game: how good they are, and what they can play."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.core.wording import number_text
from league.models.games import Game
from league.models.players import Player
from league.models.tracked import Tracked

LOWEST_LEVEL, HIGHEST_LEVEL = 1, 5


class StartingLevel(Tracked):
    """What the group knew of a player before any result. Outside skills give fractions."""

    game = models.ForeignKey(Game, models.CASCADE, verbose_name=_("game"), related_name="levels")
    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="levels"
    )
    level = models.FloatField(
        _("level"),
        validators=[MinValueValidator(LOWEST_LEVEL), MaxValueValidator(HIGHEST_LEVEL)],
        help_text=_("From 1 (beginner) to 5 (expert)."),
    )
    guessed = models.BooleanField(
        _("a guess"),
        default=False,
        help_text=_("Taken from the player's other games. It counts for little."),
    )

    class Meta:
        verbose_name = _("starting level")
        verbose_name_plural = _("starting levels")
        constraints = [
            models.UniqueConstraint(fields=["game", "player"], name="one_level_per_game"),
            models.CheckConstraint(
                condition=Q(level__range=(LOWEST_LEVEL, HIGHEST_LEVEL)),
                name="level_in_range",
                violation_error_message=_("A level runs from 1 to 5."),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.game}: {number_text(self.level, 'g')}"


class PlayerPosition(models.Model):
    """One of the game's positions that this player can play."""

    game = models.ForeignKey(
        Game, models.CASCADE, verbose_name=_("game"), related_name="player_positions"
    )
    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="positions"
    )
    name = models.CharField(_("position"), max_length=limits.NAME_LENGTH)

    class Meta:
        verbose_name = _("player's position")
        verbose_name_plural = _("players' positions")
        constraints = [
            models.UniqueConstraint(fields=["game", "player", "name"], name="each_position_once")
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.game}: {self.name}"

    def clean(self) -> None:
        if self.game_id and self.name:
            self.name = self.game.position_named(self.name)
