from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.models.games import Game
from league.models.players import Player

# In place of a size: the game's first queue, whose people stay in it when its size is changed.
MAIN_QUEUE = 0


class QueueEntry(models.Model):
    """Someone who is waiting for a match of a game."""

    game = models.ForeignKey(Game, models.CASCADE, verbose_name=_("game"), related_name="queue")
    size = models.PositiveSmallIntegerField(default=MAIN_QUEUE, editable=False)
    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="queue_entries"
    )
    # Joining again renews this, and leaves `first_joined_at` alone.
    joined_at = models.DateTimeField(_("time"), default=timezone.now)
    first_joined_at = models.DateTimeField(default=timezone.now, editable=False)
    # Friends who queue together have the same one.
    group_code = models.CharField(max_length=16, blank=True, editable=False)
    # Set for everyone whom a ready check has called, while it lasts.
    answer_by = models.DateTimeField(null=True, editable=False)
    # It outlasts a check that someone else drops out of.
    ready = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["id"]
        verbose_name = _("place in a queue")
        verbose_name_plural = _("places in queues")
        constraints = [
            models.UniqueConstraint(fields=["game", "size", "player"], name="each_queue_once")
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.game}"


class QueueInvite(models.Model):
    """Someone in a queue has asked a friend along, and is in no match until they answer."""

    entry = models.ForeignKey(QueueEntry, models.CASCADE, related_name="invites")
    friend = models.ForeignKey(Player, models.CASCADE, related_name="queue_invites")
    answer_by = models.DateTimeField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["entry", "friend"], name="invite_once")]

    def __str__(self) -> str:
        return str(self.friend)
