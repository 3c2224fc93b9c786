"""Captains' drafts, stored so that several phones share one."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.models.events import Event
from league.models.games import Game
from league.models.matches import Match
from league.models.players import Player
from league.teams.engine.draft import Order

CAPTAINS = 2


class Draft(models.Model):
    """A draft that is called off is deleted. A finished one stays, so that captains take turns."""

    # Empty for a draft that a queue began.
    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="drafts")
    game = models.ForeignKey(Game, models.CASCADE, related_name="drafts")
    order = models.CharField(max_length=10, choices=[(order.value, order.value) for order in Order])
    own_phones = models.BooleanField(default=False)  # only its captain picks for a team
    sizes = models.JSONField(default=list)  # of the two teams, where the event had chosen them
    live = models.BooleanField(default=True)
    begun_at = models.DateTimeField(default=timezone.now)
    banned_maps = models.JSONField(default=list)  # names, in the order in which they were banned
    # Counts every pick, ban and undo. A tap on a screen that shows an older version does nothing.
    version = models.PositiveIntegerField(default=0)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="drafts")

    class Meta:
        verbose_name = _("draft")
        verbose_name_plural = _("drafts")
        constraints = [
            models.UniqueConstraint(fields=["event"], condition=Q(live=True), name="one_live_draft")
        ]

    def __str__(self) -> str:
        return f"{self.game} #{self.pk}"


class DraftSeat(models.Model):
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.CASCADE, related_name="draft_seats")
    # The captains are 0 and 1 and the picks follow. Empty for someone who is still to be picked.
    place = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["draft", "player"], name="one_seat_per_draft"),
            models.UniqueConstraint(fields=["draft", "place"], name="one_player_per_pick"),
        ]

    def __str__(self) -> str:
        return str(self.player)
