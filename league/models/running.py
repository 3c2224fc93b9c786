"""What a match between members gathers on its way from the start to a result that counts."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.models.matches import Match
from league.models.players import Player


class MatchVote(models.Model):
    """A player's wish to cancel a running match, or to have someone in it replaced."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="votes")
    voter = models.ForeignKey(Player, models.CASCADE, related_name="match_votes")
    # Empty for a vote to cancel.
    replace = models.ForeignKey(Player, models.CASCADE, null=True, related_name="votes_to_replace")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "voter", "replace"], name="vote_to_replace_once"
            ),
            models.UniqueConstraint(
                fields=["match", "voter"], condition=Q(replace=None), name="vote_to_cancel_once"
            ),
        ]

    def __str__(self) -> str:
        return str(self.voter)


class Substitution(models.Model):
    # Outlives a deleted match, which the change log can bring back under the same id.
    match = models.ForeignKey(
        Match,
        models.DO_NOTHING,
        db_constraint=False,
        verbose_name=_("match"),
        related_name="substitutions",
    )
    left = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("who left"), related_name="times_replaced"
    )
    joined = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("substitute"), related_name="substitutions"
    )
    # Otherwise the seat, and with it the result, stays with the one who left.
    took_seat = models.BooleanField(_("the substitute is rated"))
    at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        ordering = ["id"]
        verbose_name = _("substitution")
        verbose_name_plural = _("substitutions")

    def __str__(self) -> str:
        return f"{self.left} → {self.joined}"


class Hosting(models.Model):
    """Where a running match meets. Only its players see it, and it goes when the match ends."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="hosting")
    host = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("host"), related_name="hostings"
    )
    server = models.CharField(_("server"), max_length=limits.URL_LENGTH, blank=True)
    password = models.CharField(_("password"), max_length=limits.NAME_LENGTH, blank=True)

    def __str__(self) -> str:
        return str(self.host)


class Dispute(models.Model):
    """An opponent's objection to a reported result, and what they say that it was."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="dispute")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="disputes")
    reason = models.CharField(_("reason"), max_length=limits.REASON_LENGTH, blank=True)
    # Empty where they name no other result.
    ranks = models.JSONField(null=True)
    scores = models.JSONField(null=True)
    rated = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.reason
