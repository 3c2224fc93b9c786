from pathlib import Path
from typing import IO

from django.dispatch import Signal
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from league.backups.admin_history import load_admin_history
from league.backups.archive import open_archive
from league.backups.automatic import Occasion, back_up_before
from league.backups.ledger import replacing_league
from league.backups.load import clear_tables, load_tables, open_backup
from league.backups.second_folder import set_second_folder
from league.core import policy
from league.models import Game
from ratings.signals import rebuild

# Sent inside a restore's transaction, with `made_at`, once the tables are those of the backup.
backup_loaded = Signal()


def restore_league(file: IO[bytes]) -> Path | None:
    """Replaces the whole league in one transaction. Returns the backup of what it replaced."""
    policy.check_organiser()
    with open_backup(file) as archive, replacing_league(archive.made_at.timestamp()):
        replaced = back_up_before(Occasion.RESTORE)
        clear_tables()
        load_tables(archive)
        load_admin_history(archive)
        backup_loaded.send(None, made_at=archive.made_at)
        for game in Game.objects.all():
            rebuild(game)
    return replaced


def name_second_folder(folder: str) -> None:
    """Outside a transaction, so that a slow folder keeps no other writer waiting."""
    policy.check_organiser()
    set_second_folder(folder)


def describe_backup(file: IO[bytes]) -> str:
    archive = open_archive(file)
    rows = {name: table.rows for name, table in archive.tables.items()}
    return _(
        "It was made on %(time)s, %(age)s ago. Matches: %(matches)s. Players: %(players)s."
    ) % {
        "time": date_format(timezone.localtime(archive.made_at), "j M Y, H:i T"),
        "age": timesince(archive.made_at).replace("\xa0", " "),
        "matches": rows.get("league_match", 0),
        "players": rows.get("league_player", 0),
    }
