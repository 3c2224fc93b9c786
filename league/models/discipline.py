"""Who keeps order among members, and what is held against a player."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.models.games import Game
from league.models.players import Player


class Moderator(models.Model):
    """It counts only while they act as a member: by a personal link, or through the bot."""

    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="moderator_posts"
    )

    class Meta:
        ordering = ["id"]
        verbose_name = _("moderator")
        verbose_name_plural = _("moderators")
        constraints = [models.UniqueConstraint(fields=["player"], name="moderator_once")]

    def __str__(self) -> str:
        return str(self.player)


class Ban(models.Model):
    """One that has run out stays as a record. One that is lifted is deleted."""

    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="bans"
    )
    reason = models.CharField(
        _("reason"), max_length=limits.REASON_LENGTH, help_text=_("The player sees it.")
    )
    at = models.DateTimeField(_("time"), default=timezone.now, editable=False)
    until = models.DateTimeField(_("until"), db_index=True)
    # Empty where an organiser gave it.
    moderator = models.ForeignKey(
        Player,
        models.SET_NULL,
        verbose_name=_("moderator"),
        null=True,
        editable=False,
        related_name="bans_given",
    )

    class Meta:
        ordering = ["-until", "-id"]
        verbose_name = _("ban")
        verbose_name_plural = _("bans")

    def __str__(self) -> str:
        return str(self.player)


class Miss(models.Model):
    """A time when a player kept others waiting."""

    class Kind(models.TextChoices):
        READY_CHECK = "ready-check", _("Missed a ready check")
        NO_SHOW = "no-show", _("Did not turn up")
        LEFT = "left", _("Left a match or a draft")

    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="misses"
    )
    game = models.ForeignKey(Game, models.CASCADE, verbose_name=_("game"), related_name="misses")
    kind = models.CharField(_("what happened"), max_length=20, choices=Kind)
    at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)
    wait_until = models.DateTimeField(_("cannot queue until"), null=True, blank=True)
    # A bare number, as in the change log. It keeps one match from counting twice.
    match_id = models.BigIntegerField(null=True, editable=False)

    class Meta:
        ordering = ["-at", "-id"]
        verbose_name = _("missed match")
        verbose_name_plural = _("missed matches")

    def __str__(self) -> str:
        return f"{self.player}, {self.game}"
