from django.db import models
from django.utils.translation import gettext_lazy as _


class Portrait(models.Model):
    """A player's own picture. It is a row and not a file, so that backups and merges take it."""

    player = models.OneToOneField(
        "league.Player", models.CASCADE, verbose_name=_("player"), related_name="portrait"
    )
    digest = models.CharField(max_length=16, editable=False)
    webp = models.TextField(editable=False)  # in base64, since a backup is JSON
    set_at = models.DateTimeField(_("sent"), editable=False)

    class Meta:
        verbose_name = _("player's picture")
        verbose_name_plural = _("players' pictures")
        ordering = ["-set_at"]

    def __str__(self) -> str:
        return str(self.player)
