from typing import TypedDict

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.models.games import Game

FILE_NAME_LENGTH = 255
CAUSE_LENGTH = 300


class UndatedSheet(TypedDict):
    """A file's undated rows of one game, by which it is known again when it has grown."""

    rows: int
    digest: str
    night: str | None  # the date or event that they were given; None if that is not known
    batches: list[int]  # the imports that stored some of them before


class LeftOutRow(TypedDict):
    row: int
    cause: str


def list_left_out(first: list[LeftOutRow], count: int) -> list[str]:
    lines = [_("Row %(row)s: %(cause)s") % row for row in first]
    if more := count - len(first):
        message = ngettext("And %(count)s more row.", "And %(count)s more rows.", more)
        lines.append(message % {"count": more})
    return lines


class ImportBatch(models.Model):
    """One imported file. Its matches point here, so that the import can be undone."""

    # Empty for a file with several games.
    game = models.ForeignKey(
        Game, models.CASCADE, null=True, related_name="imports", verbose_name=gettext_lazy("game")
    )
    file_name = models.CharField(max_length=FILE_NAME_LENGTH, verbose_name=gettext_lazy("File"))
    imported_by = models.CharField(max_length=150, verbose_name=gettext_lazy("who"))
    imported_at = models.DateTimeField(default=timezone.now, verbose_name=gettext_lazy("time"))
    # An undone batch stays, because entries in the change log may still point to it.
    undone_at = models.DateTimeField(
        null=True, editable=False, verbose_name=gettext_lazy("taken back")
    )
    # While its matches are being stored or taken out. They are hidden then.
    in_progress = models.BooleanField(default=False, editable=False)
    match_count = models.PositiveIntegerField(
        default=0, editable=False, verbose_name=gettext_lazy("matches")
    )
    # The ids of what else it added, by model name. An undo removes those that nothing else uses.
    # Under "change" are its corrections to earlier matches, which an undo reverts.
    # Under "kind" are the settings that it gave to games, by their ids.
    created = models.JSONField(default=dict, editable=False)
    # A digest of the file's headings, and what was chosen to read it, for the next such file.
    header = models.CharField(max_length=64, blank=True, default="", editable=False)
    choices = models.JSONField(default=dict, editable=False)
    sheets = models.JSONField(default=list, editable=False)  # each is an UndatedSheet
    left_out = models.JSONField(default=list, editable=False)  # the first ones, each a LeftOutRow
    left_out_count = models.PositiveIntegerField(
        default=0, editable=False, verbose_name=gettext_lazy("Rows left out")
    )
    # The zone of the times that the file gave with no offset. Empty if that was not noted.
    time_zone = models.CharField(max_length=64, blank=True, default="", editable=False)
    # The matches whose time holds in any zone, as runs of ids: [first, last].
    exact_times = models.JSONField(default=list, editable=False)

    class Meta:
        ordering = ["-id"]
        verbose_name = gettext_lazy("Import")
        verbose_name_plural = gettext_lazy("Past imports")

    def __str__(self) -> str:
        return self.file_name

    @property
    def left_out_lines(self) -> list[str]:
        return list_left_out(self.left_out, self.left_out_count)
