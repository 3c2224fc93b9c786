"""Gets the database ready before anything else uses it."""

import logging
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from league.backups.automatic import Occasion, back_up_before, list_backups
from league.core.faults import DAMAGED
from league.core.locks import exclusive
from league.core.refusal import Refusal
from league.models import Game
from league.site.folders import make_private, secret_key
from ratings.marks import mark_begun_seasons, mark_if_settings_changed
from ratings.replay import refresh_if_short, stale_progress

logger = logging.getLogger(__name__)


def prepare_database(restoring: bool = False, upgrade: bool = True) -> None:
    """Creates it if it is missing, and migrates it. Otherwise it writes nothing."""
    make_private(settings.DATA_FOLDER)
    if not restoring:
        check_not_emptied()
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if any(
        app in ("league", "ratings") and (app, name) not in loader.disk_migrations
        for app, name in loader.applied_migrations
    ):
        raise Refusal(
            _(
                "A newer version of Evenside made this database. Upgrade Evenside, "
                "or move the database away and restore a backup from before the "
                "upgrade."
            )
        )
    if is_outdated(executor) and (upgrade or not loader.applied_migrations):
        with exclusive("migrate"):  # two servers may start at once
            migrate(MigrationExecutor(connection))
            secret_key(settings.DATA_FOLDER)  # now, since every page needs it and may not write


def is_outdated(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def resume_ratings() -> None:
    """Takes up the games whose ratings an older engine made, or failed to make.

    Also those whose season has begun while no worker ran.
    """
    try:
        mark_begun_seasons()
        for game in Game.objects.all():
            if mark_if_settings_changed(game) or stale_progress(game.pk).exists():
                refresh_if_short(game.pk)
    except DatabaseError:  # the league can still be read
        logger.exception("The ratings could not be brought up to date.")


def check_not_emptied() -> None:
    """SQLite takes a file that was cut to nothing for a new database."""
    if connection.vendor == "sqlite" and list_backups():
        path = Path(connection.settings_dict["NAME"])
        if path.exists() and not path.stat().st_size:
            raise Refusal(str(DAMAGED).format(folder=settings.DATA_FOLDER))


def migrate(executor: MigrationExecutor) -> None:
    """In one transaction. Django alone commits some migrations before it notes them as done,
    and a process killed in between could never start again.
    """
    applied = executor.loader.applied_migrations
    if is_outdated(executor) and any(app == "league" for app, _ in applied):
        back_up_before(Occasion.MIGRATION)
    with connection.constraint_checks_disabled(), transaction.atomic():
        if applied:
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        else:
            create_tables(executor)


def create_tables(executor: MigrationExecutor) -> None:
    """Straight from the models, which is far quicker than going through every migration."""
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
    for app, name in executor.loader.graph.nodes:
        executor.recorder.record_applied(app, name)
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
