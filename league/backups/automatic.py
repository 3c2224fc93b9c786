"""Backups that the site makes by itself, in the data folder, and the rule that prunes them."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.backups.dump import save_backup
from league.core.refusal import Refusal
from league.models import Game, ImportBatch, Player, Pulse

KEPT_OF_EACH_OCCASION = 10
KEPT_DAYS = 30
HOURLY = timedelta(hours=1)
TIME_FORMAT = "%Y%m%d-%H%M%S-%f"


class Occasion(TextChoices):
    MIGRATION = "before-upgrade", gettext_lazy("Before an upgrade")
    IMPORT = "before-import", gettext_lazy("Before an import")
    UNDO = "before-undo", gettext_lazy("Before an import was undone")
    MERGE = "before-merge", gettext_lazy("Before a merge")  # by earlier releases
    RESTORE = "before-restore", gettext_lazy("Before a restore")
    HOURLY = "hourly", gettext_lazy("After changes")


FILE_NAME = re.compile(rf"(\d{{8}}-\d{{6}}-\d{{6}})-({'|'.join(Occasion.values)})\.zip")


@dataclass(frozen=True)
class SavedBackup:
    path: Path
    made_at: datetime
    occasion: Occasion


def backup_folder() -> Path:
    return settings.DATA_FOLDER / "backups"


def list_backups(folder: Path | None = None) -> list[SavedBackup]:
    """Newest first. Files that people put in the folder are not listed, and never pruned."""
    paths = (folder or backup_folder()).glob("*.zip")
    named = ((path, FILE_NAME.fullmatch(path.name)) for path in paths)
    backups = [
        SavedBackup(
            path, datetime.strptime(found[1], TIME_FORMAT).replace(tzinfo=UTC), Occasion(found[2])
        )
        for path, found in named
        if found
    ]
    return sorted(backups, key=lambda backup: backup.made_at, reverse=True)


def is_empty() -> bool:
    return not (Player.objects.exists() or Game.objects.exists())


def back_up_before(occasion: Occasion) -> Path | None:
    """Refuses if the backup cannot be written, so that the change does not go ahead without it.

    An empty league gets none, which would stand as the newest before those worth restoring.
    """
    if is_empty():
        return None
    try:
        backup_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(
            _("%(backup_folder)s could not be made: %(cause)s.")
            % {"backup_folder": backup_folder(), "cause": error.strerror}
        ) from None
    path = backup_folder() / f"{timezone.now():{TIME_FORMAT}}-{occasion.value}.zip"
    save_backup(path)
    for backup in find_surplus(list_backups()):
        if backup.path != path:  # it sorts among the oldest if the clock has jumped back
            backup.path.unlink(missing_ok=True)
    return path


def find_surplus(newest_first: list[SavedBackup]) -> list[SavedBackup]:
    """All but the newest of each occasion, and the last one of each of the latest days."""
    last_of_day = {backup.made_at.date(): backup for backup in reversed(newest_first)}
    kept = set(list(last_of_day.values())[-KEPT_DAYS:])
    for occasion in Occasion:
        kept.update(
            [each for each in newest_first if each.occasion is occasion][:KEPT_OF_EACH_OCCASION]
        )
    return [backup for backup in newest_first if backup not in kept]


def back_up_if_due() -> Path | None:
    """Due after any write: an hour after the last, or at once after an import or the like."""
    noted, version = backup_folder() / "version", Pulse.read()
    if noted.exists() and noted.read_text("ascii") == version:
        return None
    if ImportBatch.objects.filter(in_progress=True).exists():
        return None  # it would lack the import, and no other would be due for an hour
    now = timezone.now()
    last = next((backup for backup in list_backups() if backup.made_at <= now), None)
    if last and last.occasion is Occasion.HOURLY and now - last.made_at < HOURLY:
        return None
    if path := back_up_before(Occasion.HOURLY):
        noted.write_text(version, "ascii")
    return path
