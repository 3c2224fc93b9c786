from datetime import datetime
from typing import Any

from django.dispatch import receiver

from league.backups.actions import backup_loaded
from league.players.actions.anonymising import anonymise_again


@receiver(backup_loaded)
def keep_anonymous(made_at: datetime, **_: Any) -> None:
    anonymise_again(made_at)
