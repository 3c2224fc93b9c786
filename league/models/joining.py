from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.models.players import Player


class JoinRequest(models.Model):
    """Someone has asked to be a member. It is never edited, so a moderator gets what they saw."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        APPROVED = "approved", _("Approved")
        REFUSED = "refused", _("Refused")

    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    in_game_name = models.CharField(_("in-game name"), max_length=limits.NAME_LENGTH, blank=True)
    asked_at = models.DateTimeField(_("time"), default=timezone.now)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    # It came from one of these. The first is of a secret in that browser's cookie.
    browser_digest = models.CharField(max_length=64, blank=True, db_index=True)
    discord_id = models.CharField(_("Discord id"), max_length=20, blank=True)
    # Who that browser or Discord account has been.
    earlier = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="later_requests")
    # Who they became. Until then whose name they gave, so that anonymising finds the row.
    player = models.ForeignKey(
        Player, models.SET_NULL, verbose_name=_("player"), null=True, related_name="join_requests"
    )
    # Of the personal link that the approval made. The browser never gets a later one.
    link_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name = _("request to join")
        verbose_name_plural = _("requests to join")

    def __str__(self) -> str:
        return self.name

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING
