from django.db import models
from django.utils import timezone

from league.models.games import Game


class ImportBatch(models.Model):
    """One imported file. Its matches point here, so that the import can be undone."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="imports")
    file_name = models.CharField(max_length=255)
    imported_by = models.CharField(max_length=150)
    imported_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        verbose_name = "import"

    def __str__(self) -> str:
        return self.file_name
