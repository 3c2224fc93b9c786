from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.models.games import Game
from league.models.players import Player


class QueueEntry(models.Model):
    """Someone who is waiting for a match of a game."""

    game = models.ForeignKey(Game, models.CASCADE, verbose_name=_("game"), related_name="queue")
    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="queue_entries"
    )
    joined_at = models.DateTimeField(_("time"), default=timezone.now)
    # Set for everyone whom a ready check has called, while it lasts.
    answer_by = models.DateTimeField(null=True, editable=False)
    # It outlasts a check that someone else drops out of.
    ready = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["id"]
        verbose_name = _("place in a queue")
        verbose_name_plural = _("places in queues")
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="queue_once")]

    def __str__(self) -> str:
        return f"{self.player}, {self.game}"
