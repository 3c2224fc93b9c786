from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.models.players import Player


class Summons(models.Model):
    """Someone has called a player who has not turned up. Calls by the site are not stored."""

    key = models.CharField(max_length=60, db_index=True, editable=False)  # of the `Gathering`
    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="summonses"
    )
    # Empty for an organiser or a guest who has picked no name.
    caller = models.ForeignKey(
        Player,
        models.SET_NULL,
        verbose_name=_("called by"),
        null=True,
        related_name="summonses_sent",
    )
    at = models.DateTimeField(_("time"), default=timezone.now)
    answered_at = models.DateTimeField(_("on the way since"), null=True)

    class Meta:
        ordering = ["id"]
        verbose_name = _("call for a missing player")
        verbose_name_plural = _("calls for missing players")

    def __str__(self) -> str:
        return str(self.player)
