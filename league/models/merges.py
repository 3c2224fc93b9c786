from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.models.naming import SLUG_LENGTH
from league.models.players import Player


class Merge(models.Model):
    """A record that was merged into a player, with all that it takes to bring it back."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="merges")
    merged_at = models.DateTimeField(default=timezone.now)
    former_id = models.BigIntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH)
    slug = models.SlugField(max_length=SLUG_LENGTH)
    # The fields of `league.players.queries.journal.Journal`.
    journal = models.JSONField()

    class Meta:
        ordering = ["-id"]
        verbose_name = _("merge")
        verbose_name_plural = _("merges")

    def __str__(self) -> str:
        return self.name
