"""Gets the database ready before anything else uses it."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from league.backups.automatic import Occasion, back_up_before
from league.refusal import Refusal
from ratings.replay import catch_up_after_start


def prepare_database() -> None:
    """Creates it if it is missing, migrates it, and finishes any replay that was cut off."""
    settings.DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if any(
        app in loader.migrated_apps and (app, name) not in loader.disk_migrations
        for app, name in loader.applied_migrations
    ):
        raise Refusal(
            "A newer version of Evenside made this database. Upgrade Evenside, or move the "
            "database away and restore a backup from before the upgrade."
        )
    if executor.migration_plan(loader.graph.leaf_nodes()):
        if any(app == "league" for app, _ in loader.applied_migrations):
            back_up_before(Occasion.MIGRATION)
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    catch_up_after_start()
